import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

const MINUTE_MS = 60_000;
// Without it, the year takes six digits.
const LATEST = "9999-12-31T23:59";

interface Props extends Pick<TextInputProps, "label" | "w"> {
  /** An instant, so that a link means the same in every time zone. */
  value: string | undefined;
  onChange: (time: string | null) => void;
}

export function TimeInput({ value, onChange, ...props }: Props) {
  // The address changes a moment after a key is pressed, and would undo the typing meanwhile.
  const [typed, setTyped] = useState<string>();
  return (
    <TextInput
      type="datetime-local"
      max={LATEST}
      value={typed ?? toLocal(value)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value && new Date(target.value).toISOString());
      }}
      onBlur={() => setTyped(undefined)}
      {...props}
    />
  );
}

function toLocal(time = ""): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, LATEST.length);
}
