import { Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  lead?: ReactNode;
  actions?: ReactNode;
  /** With less room than this for the title, the actions go below it. */
  room: string;
  /** The title. */
  children: ReactNode;
}

export function Heading({ lead, actions, room, children }: Props) {
  return (
    <Group justify="space-between" align="start" gap="sm">
      <Stack gap={2} flex={`1 1 ${room}`} miw={0}>
        {children}
        {lead && (
          <Text component="div" size="sm" c="dimmed">
            {lead}
          </Text>
        )}
      </Stack>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}
