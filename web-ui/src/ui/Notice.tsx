import { Paper, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";
import { UserText } from "./UserText";

interface Props {
  icon: IconName;
  color?: string;
  title: string;
  text: string;
  children?: ReactNode;
}

/** Stands where content would be, says why there is none, and offers the next step. */
export function Notice({ icon, color, title, text, children }: Props) {
  return (
    <Paper withBorder px="md" py={40}>
      <Stack align="center" gap="xs" maw={680} mx="auto">
        <ThemeIcon variant="light" color={color} size={48} radius="xl">
          <Icon name={icon} size={24} />
        </ThemeIcon>
        <Title order={2} ta="center">
          {title}
        </Title>
        <Text c="dimmed" ta="center" textWrap="balance" maw={480} mb="sm">
          <UserText>{text}</UserText>
        </Text>
        {children}
      </Stack>
    </Paper>
  );
}
