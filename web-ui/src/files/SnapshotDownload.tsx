import { Button, Group } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { Icon } from "../ui/Icon";
import { CommandButton } from "./CommandButton";
import classes from "./SnapshotDownload.module.css";
import { useDownloadLink } from "./useDownloadLink";

export function SnapshotDownload({ snapshot }: { snapshot: Snapshot }) {
  const download = useDownloadLink();
  return (
    <Group gap="xs" wrap="nowrap">
      <Button {...download(snapshot)} variant="light" px={9} aria-label="Download" title="Download">
        <Icon name="download" />
        <span className={classes.label}>Download</span>
      </Button>
      <CommandButton snapshot={snapshot} />
    </Group>
  );
}
