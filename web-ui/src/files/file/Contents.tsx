import { Button } from "@mantine/core";
import type { Snapshot } from "../../api/types";
import { formatTime } from "../../text/time";
import { Section } from "../../ui/Section";
import { Preview } from "../content/Preview";
import { TextDiff } from "../content/TextDiff";
import { snapshotOf, type Entry, type Version } from "../entries";

interface Props {
  snapshot: Snapshot;
  entry: Entry;
  /** The version to compare with. */
  older?: Version;
  onClose: () => void;
}

export function Contents({ snapshot, entry, older, onClose }: Props) {
  if (!older) {
    return (
      <Section title="Preview" lead={`As backed up on ${formatTime(snapshot.time)}`}>
        <Preview snapshot={snapshot} entry={entry} />
      </Section>
    );
  }
  return (
    <Section
      title="Changes"
      lead={`From ${formatTime(older.time)} to ${formatTime(snapshot.time)}`}
      actions={
        <Button variant="default" size="xs" onClick={onClose}>
          Show the file
        </Button>
      }
    >
      <TextDiff before={{ snapshot: snapshotOf(older), entry: older.entry }} after={{ snapshot, entry }} />
    </Section>
  );
}
