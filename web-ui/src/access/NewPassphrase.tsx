import { PasswordInput, TextInput } from "@mantine/core";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { Confirm } from "../ui/Confirm";

export function NewPassphrase({ onMade, onClose }: { onMade: (secret?: string) => void; onClose: () => void }) {
  const [name, setName] = useState("");
  const [own, setOwn] = useState("");
  const [repeated, setRepeated] = useState("");
  return (
    <Confirm
      title="Add a passphrase"
      verb="Add the passphrase"
      harmless
      disabled={own !== "" && own !== repeated}
      call={() => bodyOf(api.POST("/passphrases", { body: { name, passphrase: own || undefined } }))}
      onSuccess={({ passphrase }) => onMade(own ? undefined : passphrase)}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="Whose it is, or where it is kept."
        required
        data-autofocus
        maxLength={100}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <PasswordInput
        label="Your own passphrase"
        description="12 characters or more. Leave it empty, and Coffer makes a strong one."
        autoComplete="new-password"
        value={own}
        onChange={(event) => setOwn(event.target.value)}
      />
      {own && (
        <PasswordInput
          label="The same again"
          autoComplete="new-password"
          error={!own.startsWith(repeated) && "The two differ."}
          value={repeated}
          onChange={(event) => setRepeated(event.target.value)}
        />
      )}
    </Confirm>
  );
}
