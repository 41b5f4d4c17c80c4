import { Button, Group } from "@mantine/core";
import type { Snapshot } from "../../api/types";
import { Icon } from "../../ui/Icon";
import { CommandButton } from "../CommandButton";
import { contentOf, type Entry } from "../entries";
import { RestoreButton } from "../restore/RestoreButton";
import { useDownloadLink } from "../useDownloadLink";

export function FileActions({ snapshot, entry }: { snapshot: Snapshot; entry: Entry }) {
  const download = useDownloadLink();
  const content = contentOf(entry);
  return (
    <Group gap="xs">
      {content && (
        <>
          <Button {...download(snapshot, content)} leftSection={<Icon name="download" />}>
            Download {content.format}
          </Button>
          <CommandButton snapshot={snapshot} content={content} />
        </>
      )}
      <RestoreButton snapshot={snapshot} paths={[entry.path]} />
    </Group>
  );
}
