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
  const label = content?.format ? `Download ${content.format}` : "Download";
  return (
    <li className={classes.row} aria-current={shown || undefined}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <div>
          <Group gap="0 8px">
            <Anchor component={Link} to={linkTo(snapshot, entry)} size="sm">
              {formatTime(time)}
            </Anchor>
            {latest && <Tag tone="good">Latest</Tag>}
          </Group>
          <Text size="xs" c="dimmed">
            {hasSize(entry) ? formatBytes(entry.size) : KINDS[entry.type].name}
            {entry.modified && ` · modified ${formatTime(entry.modified)}`}
          </Text>
        </div>
        <Group gap={6} flex="none">
          {children}
          {content && (
            <Button {...download(snapshot, content)} variant="light" size="xs" px={8} aria-label={label} title={label}>
              <Icon name="download" />
              <span className={classes.label}>{label}</span>
            </Button>
          )}
        </Group>
      </Group>
    </li>
  );
}
