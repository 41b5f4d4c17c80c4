import { Checkbox, PasswordInput, TextInput } from "@mantine/core";
import { secretHint, type FieldsProps } from "./channel";

export function WebFields({ draft, saved, change }: FieldsProps) {
  const { type, url = "", signingKey = "", token } = draft;
  // Secrets never follow a channel to a new address.
  const kept = saved && url === "";
  return (
    <>
      <TextInput
        label={type === "ntfy" ? "Address of the topic" : "Address of the webhook"}
        description="It is never shown again, since it is often the secret."
        type="url"
        required={!saved}
        placeholder={secretHint(saved) ?? "https://"}
        autoComplete="off"
        value={url}
        onChange={({ target }) => change({ url: target.value || undefined })}
      />
      {type === "webhook" && (
        <PasswordInput
          label="Signing key"
          description="16 characters or more. The receiver checks requests with it, as in Standard Webhooks."
          required={!kept}
          placeholder={secretHint(kept)}
          autoComplete="new-password"
          value={signingKey}
          onChange={({ target }) => change({ signingKey: target.value || undefined })}
        />
      )}
      {type !== "slack" && (
        <PasswordInput
          label="Bearer token"
          description="Only if the receiver asks for one."
          placeholder={secretHint(kept && token !== "")}
          autoComplete="new-password"
          value={token ?? ""}
          onChange={({ target }) => change({ token: target.value || undefined })}
        />
      )}
      {type !== "slack" && kept && (
        <Checkbox
          label="Remove the saved token, if there is one"
          checked={token === ""}
          onChange={({ target }) => change({ token: target.checked ? "" : undefined })}
        />
      )}
    </>
  );
}
