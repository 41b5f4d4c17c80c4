import { Button, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Snapshot } from "../api/types";
import { useAction } from "../api/useAction";
import { useMay } from "../auth/caller";
import { useJob } from "../jobs/job";
import { formatTime } from "../text/time";
import { Age } from "../ui/Age";
import { DataTable, type Column } from "../ui/DataTable";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { PagedList } from "../ui/PagedList";
import { SNAPSHOT_COLUMNS } from "./columns";
import { PurgeDialog } from "./dialogs";
import { expiryOf } from "./expiry";
import { addressOf, useSnapshots } from "./queries";
import { describeTrash } from "./wording";

export function TrashTab() {
  const { name, effective } = useJob();
  const trash = useSnapshots(name, true);
  const mayChange = useMay("admin", name);
  const rule = describeTrash(effective.retention);
  const columns: Column<Snapshot>[] = [
    ...SNAPSHOT_COLUMNS,
    { title: "Deleted", cell: ({ trashedAt }) => trashedAt && <Age time={trashedAt} /> },
    { title: "Expires", cell: (snapshot) => formatTime(expiryOf(snapshot, effective.retention)) },
  ];
  if (mayChange) columns.push({ title: "Actions", kind: "actions", cell: (row) => <TrashActions snapshot={row} /> });
  return (
    <Stack>
      {Boolean(trash.data?.length) && (
        <Text size="sm" c="dimmed">
          {rule} Retention applies to an undeleted one again: to keep it, put it on hold.
        </Text>
      )}
      <PagedList
        pages={trash}
        noun="deleted snapshots"
        empty={<Notice icon="trash" title="The trash is empty" text={rule} />}
      >
        {(items) => <DataTable rows={items} keyOf={({ id }) => id} columns={columns} />}
      </PagedList>
    </Stack>
  );
}

function TrashActions({ snapshot }: { snapshot: Snapshot }) {
  const [purging, { open, close }] = useDisclosure();
  const undelete = useAction(
    () => bodyOf(api.POST("/jobs/{job}/snapshots/{id}/undelete", { params: addressOf(snapshot) })),
    { done: "The snapshot is back.", failed: "Could not undelete the snapshot" },
  );
  return (
    <Group gap={6} wrap="nowrap">
      <Button
        variant="default"
        size="xs"
        leftSection={<Icon name="undo" />}
        loading={undelete.isPending}
        onClick={() => undelete.mutate()}
      >
        Undelete
      </Button>
      <Button variant="default" size="xs" c="var(--coffer-bad)" onClick={open}>
        Delete for good
      </Button>
      {purging && <PurgeDialog snapshot={snapshot} onClose={close} />}
    </Group>
  );
}
