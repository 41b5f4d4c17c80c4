import { Group, Paper, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Warning } from "../ui/Warning";

export function SaveBar({ note, error, children }: { note: string; error: Error | null; children: ReactNode }) {
  return (
    <Paper withBorder shadow="md" p="sm" pos="sticky" bottom={8} style={{ zIndex: 5 }}>
      <Stack gap="sm">
        {error && <Warning title="Not saved" error={error} />}
        <Group justify="end" gap="xs">
          <Text size="sm" c="dimmed" flex="1 1 6rem">
            {note}
          </Text>
          {children}
        </Group>
      </Stack>
    </Paper>
  );
}
