import { Text } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { DataTable } from "../ui/DataTable";
import { Tag } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { Checks } from "./Checks";
import { SNAPSHOT_COLUMNS } from "./columns";
import { Fate } from "./Fate";
import type { Verdict } from "./queries";
import { SnapshotActions } from "./SnapshotActions";
import classes from "./SnapshotTable.module.css";

export function SnapshotTable({ snapshots, verdicts }: { snapshots: Snapshot[]; verdicts: Verdict[] }) {
  const verdictOf = new Map(verdicts.map((verdict) => [verdict.snapshot, verdict]));
  return (
    <div className={classes.timeline}>
      <DataTable
        rows={snapshots}
        keyOf={({ id }) => id}
        columns={[
          ...SNAPSHOT_COLUMNS,
          { title: "Checks", cell: (snapshot) => <Checks snapshot={snapshot} /> },
          { title: "Retention", cell: ({ id, hold }) => <Keeping hold={hold} verdict={verdictOf.get(id)} /> },
          { title: "Actions", kind: "actions", cell: (snapshot) => <SnapshotActions snapshot={snapshot} /> },
        ]}
      />
    </div>
  );
}

function Keeping({ hold, verdict }: { hold: Snapshot["hold"]; verdict?: Verdict }) {
  if (!hold) return verdict && <Fate verdict={verdict} />;
  return (
    <>
      <Tag tone="busy" icon="lock">
        On hold
      </Tag>
      <Text size="xs" c="dimmed" lineClamp={2}>
        <UserText>{hold.reason ?? `By ${hold.by}`}</UserText>
      </Text>
    </>
  );
}
