import { Anchor, Box, Container, Group, Paper } from "@mantine/core";
import { Link, Outlet, ScrollRestoration } from "react-router";
import { AccountMenu } from "../auth/AccountMenu";
import { AppendOnlyPage } from "../auth/AppendOnlyPage";
import { useCaller } from "../auth/caller";
import { may } from "../auth/scopes";
import { Brand } from "../ui/Brand";
import { ThemeToggle } from "./ThemeToggle";

export function Shell() {
  const caller = useCaller();
  return (
    <Box mih="100dvh" bg="var(--coffer-page)">
      <Paper component="header" radius={0} shadow="xs">
        <Container size="lg">
          <Group h={56} justify="space-between" wrap="nowrap" gap="xs">
            <Anchor component={Link} to="/jobs" underline="never" c="inherit">
              <Brand />
            </Anchor>
            <Group component="nav" gap="xs" wrap="nowrap">
              <Anchor href="/docs" size="sm" c="dimmed" px={4} textWrap="nowrap">
                API docs
              </Anchor>
              <ThemeToggle />
              <AccountMenu />
            </Group>
          </Group>
        </Container>
      </Paper>
      <Container component="main" size="lg" py="xl">
        {may(caller, "monitor") ? <Outlet /> : <AppendOnlyPage />}
      </Container>
      <ScrollRestoration />
    </Box>
  );
}
