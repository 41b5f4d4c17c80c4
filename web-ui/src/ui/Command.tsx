import { Button, Code, Group, Stack, Text } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { useRef, type ReactNode } from "react";
import { Icon } from "./Icon";

/** A shell command to copy, with a note below it. */
export function Command({ label, command, children }: { label: string; command: string; children?: ReactNode }) {
  const clipboard = useClipboard();
  const block = useRef<HTMLElement>(null);

  // Over plain HTTP browsers offer no clipboard, except on localhost.
  const canCopy = window.isSecureContext && !clipboard.error;
  const select = () => {
    if (block.current) getSelection()?.selectAllChildren(block.current);
  };

  return (
    <Stack gap={6} w="100%">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" fw={600}>
          {label}
        </Text>
        <Button
          variant="subtle"
          size="compact-sm"
          flex="none"
          leftSection={<Icon name={clipboard.copied ? "check" : "copy"} />}
          onClick={canCopy ? () => clipboard.copy(command) : select}
        >
          {!canCopy ? "Select" : clipboard.copied ? "Copied" : "Copy"}
        </Button>
      </Group>
      <Code ref={block} block p="sm" style={{ whiteSpace: "pre-wrap", wordBreak: "break-all" }}>
        {command}
      </Code>
      {children && (
        <Text size="sm" c="dimmed">
          {children}
        </Text>
      )}
    </Stack>
  );
}
