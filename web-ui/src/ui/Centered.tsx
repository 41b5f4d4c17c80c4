import { Center, Stack } from "@mantine/core";
import type { ReactNode } from "react";

/** A whole page with one narrow column, for screens outside the shell. */
export function Centered({ children }: { children: ReactNode }) {
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--coffer-page)">
      <Stack w="100%" maw={420} gap="lg">
        {children}
      </Stack>
    </Center>
  );
}
