import { Alert, Button, List } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";
import { useDownloadLink } from "./useDownloadLink";

const NOTES_SHOWN = 5;

/** Says why a snapshot may not give back all that is expected of it. `paths` are those to salvage. */
export function SnapshotWarnings({ snapshot, paths }: { snapshot: Snapshot; paths: string[] }) {
  const download = useDownloadLink();
  const icon = <Icon name="alert" size={20} />;
  const notes = snapshot.leftOut?.first.slice(0, NOTES_SHOWN) ?? [];
  const unlisted = (snapshot.leftOut?.count ?? 0) - notes.length;
  return (
    <>
      {snapshot.bytesVerified?.ok === false && (
        <Alert color="red" icon={icon} title="This snapshot is damaged">
          <div>
            A download that meets the damage is cut off. A salvage has all that is left, with zeros for lost bytes, and
            lists the losses in COFFER-LOST.txt. Another snapshot may have the files whole.
          </div>
          <Button {...download(snapshot, { paths, format: "zip", salvage: true })} variant="default" mt="sm">
            Salvage as zip
          </Button>
        </Alert>
      )}
      {snapshot.partial && (
        <Alert color="yellow" icon={icon} title="This snapshot is partial">
          The backup could not read everything. Another snapshot may have what is missing.
          <List size="sm" mt={4}>
            {notes.map(({ path, message }, at) => (
              <List.Item key={at}>
                <UserText name>{path}</UserText>: <UserText>{message}</UserText>
              </List.Item>
            ))}
            {unlisted > 0 && <List.Item>and {unlisted.toLocaleString()} more</List.Item>}
          </List>
        </Alert>
      )}
    </>
  );
}
