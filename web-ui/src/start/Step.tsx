import { Button, Group, Paper, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { Icon } from "../ui/Icon";

interface Props {
  number: number;
  title: string;
  /** What came of it, once it is done. */
  done?: string | false;
  /** Whether it can be opened again then. */
  keepOpen?: boolean;
  /** Nothing until its turn has come. */
  children: ReactNode;
}

export function Step({ number, title, done, keepOpen, children }: Props) {
  const [reopened, setReopened] = useState(false);
  return (
    <Paper component="section" aria-label={title} withBorder p={{ base: "md", sm: "lg" }}>
      <Stack>
        <Group gap="sm" wrap="nowrap">
          <ThemeIcon radius="xl" size={32} variant={done ? "filled" : children ? "light" : "default"} fw={700}>
            {done ? <Icon name="check" /> : number}
          </ThemeIcon>
          <Stack gap={0} flex={1} miw={0} aria-live="polite">
            <Title order={2}>{title}</Title>
            {done && (
              <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
                {done}
              </Text>
            )}
          </Stack>
          {done && keepOpen && (
            <Button variant="subtle" size="compact-sm" aria-expanded={reopened} onClick={() => setReopened(!reopened)}>
              {reopened ? "Hide" : "Show again"}
            </Button>
          )}
        </Group>
        {(!done || reopened) && children}
      </Stack>
    </Paper>
  );
}
