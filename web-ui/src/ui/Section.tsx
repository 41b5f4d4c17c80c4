import { Paper, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Heading } from "./Heading";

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
        <Heading lead={lead} actions={actions} room="12rem">
          <Title order={2}>{title}</Title>
        </Heading>
        {children}
      </Stack>
    </Paper>
  );
}
