import { NativeSelect, NumberInput, Switch, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useSetting, type FieldProps } from "../form";
import { look } from "./look";

export function TextField({ path, empty, required, ...rest }: FieldProps & { maxLength?: number }) {
  const { value = "", inherited, set, readOnly } = useSetting<string>(path);
  return (
    <TextInput
      {...rest}
      {...look(readOnly)}
      required={required && !inherited}
      autoComplete="off"
      placeholder={inherited ?? empty}
      value={value}
      onChange={(event) => set(event.target.value || undefined)}
    />
  );
}

export function TextAreaField({ path, empty, ...rest }: FieldProps) {
  const { value = "", inherited, set, readOnly } = useSetting<string>(path);
  return (
    <Textarea
      {...rest}
      {...look(readOnly)}
      rows={3}
      spellCheck={false}
      placeholder={inherited ?? empty}
      value={value}
      onChange={(event) => set(event.target.value || undefined)}
    />
  );
}

export function NumberField({ path, empty, ...rest }: FieldProps) {
  const { value, inherited, set, readOnly } = useSetting<number>(path);
  return (
    <NumberInput
      {...rest}
      {...look(readOnly)}
      allowDecimal={false}
      allowNegative={false}
      hideControls
      placeholder={inherited?.toString() ?? empty}
      value={value ?? ""}
      onChange={(typed) => set(typed === "" ? undefined : Number(typed))}
    />
  );
}

const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

export function LinesField({ path, empty, ...rest }: FieldProps) {
  const { value = [], inherited, set, readOnly } = useSetting<string[]>(path);
  // The setting has no blank lines, and each new line begins as one.
  const [typed, setTyped] = useState("");
  const text = value.join("\n");
  return (
    <Textarea
      {...rest}
      {...look(readOnly)}
      rows={2}
      resize="vertical"
      spellCheck={false}
      placeholder={inherited?.join("\n") ?? empty}
      value={linesOf(typed).join("\n") === text ? typed : text}
      onChange={({ target }) => {
        setTyped(target.value);
        set(target.value.trim() ? linesOf(target.value) : undefined);
      }}
    />
  );
}

export function SwitchField({ path, label, description }: FieldProps) {
  const { value, inherited = false, set, readOnly } = useSetting<boolean>(path);
  return (
    <Switch
      label={label}
      description={description}
      disabled={readOnly}
      checked={value ?? inherited}
      onChange={({ target }) => set(target.checked === inherited ? undefined : target.checked)}
    />
  );
}

/** `empty` is one of the options. */
export function ChoiceField({ path, empty = "", options, ...rest }: FieldProps & { options: Record<string, string> }) {
  const { value, inherited = empty, set, readOnly } = useSetting<string>(path);
  return (
    <NativeSelect
      {...rest}
      {...look(false)}
      disabled={readOnly}
      data={Object.entries(options).map(([value, label]) => ({ value, label }))}
      value={value ?? inherited}
      onChange={({ target }) => set(target.value === inherited ? undefined : target.value)}
    />
  );
}
