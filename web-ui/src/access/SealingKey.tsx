import { Text } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useRepository } from "../storage/repository";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";

export function SealingKey() {
  const rotate = (
    <ConfirmButton
      label="Rotate the key"
      title="Rotate the sealing key?"
      verb="Rotate"
      harmless
      call={() => bodyOf(api.POST("/sealing-key/rotate"))}
      done="A new sealing key is in use."
    >
      <Text>
        All that is written from now on is encrypted with a new key, which every listed passphrase gets. So remove a
        leaked one first. Nothing is rewritten, and old backups stay readable.
      </Text>
      <Text>Everyone has to sign in to the console again, you too.</Text>
    </ConfirmButton>
  );
  return (
    <Section
      title="Sealing key"
      lead="It encrypts what is written. Rotate it after a passphrase has leaked."
      actions={rotate}
    >
      <Loaded query={useRepository()} noun="repository">
        {({ sealingKey }) => <Text size="sm">Key number {sealingKey} is in use.</Text>}
      </Loaded>
    </Section>
  );
}
