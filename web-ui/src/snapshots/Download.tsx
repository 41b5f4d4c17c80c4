import { Button, Code, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import type { Snapshot } from "../api/types";
import { contentPath } from "../api/urls";
import { sessionQuery } from "../auth/session";
import { downloadCommand } from "../text/commands";
import { formatTime } from "../text/time";
import { Command } from "../ui/Command";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";

export function Download({ snapshot }: { snapshot: Snapshot }) {
  const client = useQueryClient();
  const [opened, { open, close }] = useDisclosure();
  return (
    <Group gap="xs" wrap="nowrap">
      {/* A plain link, so that the browser streams to disk. Its 401 would go unseen, so ask alongside. */}
      <Button
        component="a"
        href={contentPath(snapshot)}
        download
        onClick={() => void client.invalidateQueries(sessionQuery)}
        variant="light"
        leftSection={<Icon name="download" />}
      >
        Download
      </Button>
      <Button variant="default" aria-label="Show the curl command" onClick={open}>
        curl
      </Button>
      <Modal opened={opened} onClose={close} title="Download with curl" size="lg">
        <Stack>
          <Command
            label={`Snapshot of ${formatTime(snapshot.time)}`}
            command={downloadCommand(location.origin, snapshot)}
          >
            Set <Code>TOKEN</Code> to a token with the read or admin scope.
          </Command>
          {snapshot.sha256 && (
            <Text size="sm" c="dimmed">
              The file's SHA-256 is{" "}
              <Code>
                <UserText>{snapshot.sha256}</UserText>
              </Code>
            </Text>
          )}
        </Stack>
      </Modal>
    </Group>
  );
}
