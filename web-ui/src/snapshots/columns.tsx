import { Code, Group, Text } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { formatTime } from "../text/time";
import { Age } from "../ui/Age";
import type { Column } from "../ui/DataTable";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import { describeContent, describeFormat } from "./wording";

/** What tells one snapshot from another, in the timeline and in the trash. */
export const SNAPSHOT_COLUMNS: Column<Snapshot>[] = [
  {
    title: "Snapshot",
    cell: (snapshot) => (
      <>
        <Group gap="0 8px" align="baseline">
          <Text inherit fw={600} textWrap="nowrap">
            {formatTime(snapshot.time)}
          </Text>
          <Text size="xs" c="dimmed">
            <Age time={snapshot.time} />
          </Text>
        </Group>
        <Group gap="2px 8px" fz="xs">
          <UserText>{describeContent(snapshot)}</UserText>
          {snapshot.format && (
            <Text inherit c="dimmed">
              {describeFormat(snapshot.format)}
            </Text>
          )}
          {Object.entries(snapshot.labels).map(([key, value]) => (
            <Code key={key} py={0}>
              <UserText>{`${key}=${value}`}</UserText>
            </Code>
          ))}
        </Group>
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
