import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { useEffect, useRef } from "react";

const PAUSE_MS = 200;
const MAX_NAME_CHARS = 1024;

export function PrefixFilter({ prefix, onChange }: { prefix: string; onChange: (prefix: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const report = useDebouncedCallback(onChange, PAUSE_MS);

  // The address lags behind typing, so it leads only while nobody types.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = prefix;
  }, [prefix]);

  return (
    <TextInput
      ref={input}
      aria-label="Name begins with"
      placeholder="Name begins with…"
      w={{ base: "100%", xs: 240 }}
      maxLength={MAX_NAME_CHARS}
      spellCheck={false}
      autoCapitalize="off"
      onChange={({ target }) => report(target.value)}
    />
  );
}
