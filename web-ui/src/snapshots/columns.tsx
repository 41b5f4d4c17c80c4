import { Text } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { formatTime } from "../text/time";
import { Age } from "../ui/Age";
import type { Column } from "../ui/DataTable";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import { Labels } from "./Labels";
import { describeContent, describeFormat } from "./wording";

/** What tells one snapshot from another, in the timeline and in the trash. */
export const SNAPSHOT_COLUMNS: Column<Snapshot>[] = [
  {
    title: "Time",
    cell: ({ time }) => (
      <>
        <Text inherit fw={600} textWrap="nowrap">
          {formatTime(time)}
        </Text>
        <Text size="xs" c="dimmed">
          <Age time={time} />
        </Text>
      </>
    ),
  },
  {
    title: "Content",
    cell: (snapshot) => (
      <>
        <UserText>{describeContent(snapshot)}</UserText>
        {snapshot.format && (
          <Text size="xs" c="dimmed">
            {describeFormat(snapshot.format)}
          </Text>
        )}
        <Labels labels={snapshot.labels} />
      </>
    ),
  },
  {
    title: "Size",
    kind: "figure",
    cell: ({ size, addedBytes }) => (
      <>
        <Size bytes={size} />
        {addedBytes !== undefined && (
          <Text size="xs" c="dimmed">
            <Size bytes={addedBytes} /> added
          </Text>
        )}
      </>
    ),
  },
];
