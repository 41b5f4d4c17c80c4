import { Button, Menu, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";
import { useCaller } from "./caller";
import { signOut } from "./session";

export function AccountMenu() {
  const caller = useCaller();
  // A new page leaves nothing of this caller in memory.
  const leaving = useMutation({ mutationFn: signOut, onSuccess: () => location.assign("/") });
  return (
    <Menu position="bottom-end" width={240} shadow="md" closeOnItemClick={false}>
      <Menu.Target>
        <Button variant="default" aria-label={`Signed in as ${caller.name}`} px="xs">
          <Icon name="person" />
          <Text span inherit truncate maw="12rem" lh="md" ms={6} visibleFrom="xs">
            {caller.name}
          </Text>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          <UserText>{caller.name}</UserText>
          <br />
          Scopes: {caller.scopes.join(", ")}
          <br />
          Jobs: {caller.jobs.includes("*") ? "all" : <UserText>{caller.jobs.join(", ")}</UserText>}
        </Menu.Label>
        <Menu.Divider />
        <Menu.Item disabled={leaving.isPending} onClick={() => leaving.mutate()}>
          Sign out
        </Menu.Item>
        {leaving.error && (
          <Text role="alert" size="xs" c="var(--mantine-color-error)" px="sm" py={4}>
            You are still signed in. {leaving.error.message}
          </Text>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
