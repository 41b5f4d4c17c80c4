import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled card of a page. */
export function Section({ title, lead, actions, children }: Props) {
  return (
    <Paper component="section" aria-label={title} withBorder p={{ base: "md", sm: "lg" }} miw={0}>
      <Stack>
        <Group justify="space-between" align="start" gap="sm">
          <Stack gap={2} flex="1 1 12rem" miw={0}>
            <Title order={2}>{title}</Title>
            {lead && (
              <Text component="div" size="sm" c="dimmed">
                {lead}
              </Text>
            )}
          </Stack>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}
