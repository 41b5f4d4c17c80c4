import { Button, Group, Stack, Text } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { API_ROOT } from "../api/urls";
import { useAction } from "../api/useAction";
import { useStatus } from "../overview/status";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Tag } from "../ui/Tag";

export function RecoveryKit() {
  const confirm = useAction(() => bodyOf(api.POST("/recovery-kit/confirm")), { failed: "Could not note that" });
  return (
    <Stack gap="sm">
      <Text size="sm" maw={680}>
        Backups are encrypted. If this server is lost, nobody can open them without a passphrase. The kit is one page
        with the passphrase, the store's address and the commands to recover. Keep it secret, and away from this server:
        in a password manager, or on paper.
      </Text>
      <Loaded query={useStatus()} noun="status">
        {({ findings }) => {
          const saved = !findings.some(({ code }) => code === "recovery-kit");
          return (
            <Group gap="sm">
              <Button
                component="a"
                href={`${API_ROOT}/recovery-kit`}
                download
                variant={saved ? "default" : "filled"}
                leftSection={<Icon name="download" />}
              >
                Download the kit
              </Button>
              {saved ? (
                <Tag tone="good" icon="check">
                  Confirmed as saved
                </Tag>
              ) : (
                <Button variant="default" loading={confirm.isPending} onClick={() => confirm.mutate()}>
                  I have saved it
                </Button>
              )}
            </Group>
          );
        }}
      </Loaded>
    </Stack>
  );
}
