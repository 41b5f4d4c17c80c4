import { Button, Group, Paper, Text } from "@mantine/core";
import type { Snapshot } from "../../api/types";
import { formatBytes } from "../../text/bytes";
import { Icon } from "../../ui/Icon";
import { CommandButton } from "../CommandButton";
import { RestoreButton } from "../restore/RestoreButton";
import { useDownloadLink } from "../useDownloadLink";
import { excess, totalSize, useSelection } from "./selection";

/** Acts on the selection, or with none on the folder. */
export function FolderActions({ snapshot, path }: { snapshot: Snapshot; path: string }) {
  const { entries, clear } = useSelection(snapshot.id);
  const download = useDownloadLink();
  const paths = entries.size ? [...entries.keys()] : path ? [path] : [];
  const tooMuch = excess(snapshot, paths);
  const disabled = tooMuch !== undefined;
  const archive = (format: "zip" | "tar") => (disabled ? { disabled } : download(snapshot, { paths, format }));
  const elsewhere = [...entries.values()].filter((entry) => entry.path !== (path && `${path}/`) + entry.name).length;
  return (
    <Paper
      withBorder
      px="md"
      py="xs"
      pos={entries.size ? "sticky" : undefined}
      top="var(--app-shell-header-height, 0)"
      style={{ zIndex: 2 }}
    >
      <Group justify="space-between" gap="xs">
        <Group gap="xs" mih={26}>
          <Text size="sm" role="status" fw={entries.size ? 600 : undefined}>
            {entries.size === 0
              ? `Take ${path ? "this folder" : "all files"}, or tick items.`
              : `${entries.size.toLocaleString()} selected${elsewhere ? `, ${elsewhere} in other folders` : ""} · ${formatBytes(totalSize(entries))}`}
          </Text>
          {entries.size > 0 && (
            <Button variant="subtle" size="compact-sm" onClick={clear}>
              Clear
            </Button>
          )}
        </Group>
        <Group gap="xs">
          <Button {...archive("zip")} aria-label="Download zip" px="sm" leftSection={<Icon name="download" />}>
            <Text span inherit visibleFrom="xs">
              Download&nbsp;
            </Text>
            zip
          </Button>
          <Button
            {...archive("tar")}
            variant="default"
            px="sm"
            aria-label="Download tar"
            title="A tar also keeps hard links, devices and extended attributes"
          >
            tar
          </Button>
          <CommandButton snapshot={snapshot} content={{ paths, format: "tar" }} disabled={disabled} />
          <RestoreButton snapshot={snapshot} paths={paths} disabled={disabled} />
        </Group>
      </Group>
      {tooMuch && (
        <Text size="sm" c="var(--coffer-bad)" role="alert" mt={4}>
          {tooMuch} Select fewer, or take the folder that holds them.
        </Text>
      )}
    </Paper>
  );
}
