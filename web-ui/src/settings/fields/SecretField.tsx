import { Button, Textarea, TextInput } from "@mantine/core";
import type { ChangeEvent } from "react";
import { valueAt } from "../draft";
import { useForm, useSetting, type FieldProps } from "../form";
import { look } from "./look";

// The server forgets a secret when one of these changes, so that it cannot be sent elsewhere.
const RECIPIENT = ["type", "host", "port", "user", "tls", "hostKey"].map((field) => `source.${field}`);

/** Left empty, the saved secret stays; `null` removes it. */
export function SecretField({ path, label, description, multiline }: FieldProps & { multiline?: boolean }) {
  const { job, draft } = useForm();
  const { value, set, readOnly } = useSetting<string | null>(path);
  const wasSet = job?.secrets.includes(path);
  const sameRecipient = RECIPIENT.every((field) => valueAt(job, field) === valueAt(draft, field));
  const removed = value === null;
  const state = removed ? "Will be removed" : sameRecipient ? "Saved" : "Enter it again";
  const props = {
    ...look(readOnly),
    label,
    description: wasSet && !sameRecipient ? "The saved one is forgotten, since the connection changed." : description,
    placeholder: wasSet ? state : undefined,
    value: value ?? "",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => set(target.value || undefined),
    rightSectionWidth: 72,
    rightSection: wasSet && sameRecipient && !readOnly && !value && (
      <Button variant="subtle" size="compact-xs" onClick={() => set(removed ? undefined : null)}>
        {removed ? "Keep" : "Remove"}
      </Button>
    ),
  };
  return multiline ? (
    <Textarea {...props} rows={3} autoComplete="off" spellCheck={false} />
  ) : (
    <TextInput {...props} type="password" autoComplete="new-password" />
  );
}
