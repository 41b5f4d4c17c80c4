import { Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { usePageTitle } from "./usePageTitle";
import { UserText } from "./UserText";

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, children }: Props) {
  usePageTitle(title);
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="start" gap="sm">
        <Stack gap={2} flex="1 1 16rem" miw={0}>
          <Title order={1}>
            <UserText>{title}</UserText>
          </Title>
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
  );
}
