import { Anchor, Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatBytes } from "../text/bytes";
import { formatTime } from "../text/time";
import { Icon } from "../ui/Icon";
import { Tag } from "../ui/Tag";
import { contentOf, hasSize, KINDS, linkTo, snapshotOf, type Version } from "./entries";
import classes from "./Rows.module.css";
import { useDownloadLink } from "./useDownloadLink";

/** One item of a list of versions. The children are more buttons. */
export function VersionRow({ version, shown, children }: { version: Version; shown?: boolean; children?: ReactNode }) {
  const download = useDownloadLink();
  const { entry, time, latest } = version;
  const snapshot = snapshotOf(version);
  const content = contentOf(entry);
  return (
    <li className={classes.row} aria-current={shown || undefined}>
      <Group justify="space-between" gap="xs">
        <div>
          <Group gap="xs">
            <Anchor component={Link} to={linkTo(snapshot, entry)} size="sm" fw={shown ? 650 : undefined}>
              Backup of {formatTime(time)}
            </Anchor>
            {latest && <Tag tone="good">Latest</Tag>}
          </Group>
          <Text size="xs" c="dimmed">
            {hasSize(entry) ? formatBytes(entry.size) : KINDS[entry.type].name}
            {entry.modified && ` · modified ${formatTime(entry.modified)}`}
          </Text>
        </div>
        <Group gap="xs">
          {children}
          {content && (
            <Button {...download(snapshot, content)} variant="light" size="xs" leftSection={<Icon name="download" />}>
              Download {content.format}
            </Button>
          )}
        </Group>
      </Group>
    </li>
  );
}
