import { Button, Group } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { Icon } from "../ui/Icon";
import { CommandButton } from "./CommandButton";
import { useDownloadLink } from "./useDownloadLink";

export function SnapshotDownload({ snapshot }: { snapshot: Snapshot }) {
  const download = useDownloadLink();
  return (
    <Group gap="xs" wrap="nowrap">
      <Button {...download(snapshot)} variant="light" leftSection={<Icon name="download" />}>
        Download
      </Button>
      <CommandButton snapshot={snapshot} />
    </Group>
  );
}
