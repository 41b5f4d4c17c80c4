import { Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Heading } from "./Heading";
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
      <Heading lead={lead} actions={actions} room="16rem">
        <Title order={1}>
          <UserText>{title}</UserText>
        </Title>
      </Heading>
      {children}
    </Stack>
  );
}
