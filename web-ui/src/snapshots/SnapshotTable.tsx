import { Table, Text, VisuallyHidden } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { formatTime } from "../text/time";
import { Age } from "../ui/Age";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import { Download } from "./Download";
import { Evidence } from "./Evidence";
import { Labels } from "./Labels";
import classes from "./SnapshotTable.module.css";
import { describeFormat } from "./wording";

export function SnapshotTable({ snapshots, downloadable }: { snapshots: Snapshot[]; downloadable: boolean }) {
  return (
    <Table verticalSpacing="sm" horizontalSpacing="md" className={classes.table}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Snapshot</Table.Th>
          <Table.Th>File</Table.Th>
          <Table.Th ta="right">Size</Table.Th>
          <Table.Th>Completeness</Table.Th>
          {downloadable && (
            <Table.Th>
              <VisuallyHidden>Download</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {snapshots.map((snapshot) => (
          <SnapshotRow key={snapshot.id} snapshot={snapshot} downloadable={downloadable} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function SnapshotRow({ snapshot, downloadable }: { snapshot: Snapshot; downloadable: boolean }) {
  return (
    <Table.Tr>
      <Table.Td className={classes.time}>
        <Text inherit fw={600}>
          {formatTime(snapshot.time)}
        </Text>
        <Text inherit c="dimmed">
          <Age time={snapshot.time} />
        </Text>
      </Table.Td>
      <Table.Td className={classes.file}>
        <UserText>{snapshot.name ?? `${snapshot.files.toLocaleString()} files`}</UserText>
        {snapshot.format && (
          <Text inherit c="dimmed">
            {describeFormat(snapshot.format)}
          </Text>
        )}
        {snapshot.leftOut && (
          <Text inherit c="red" fw={600}>
            Partial: {snapshot.leftOut.count.toLocaleString()} could not be read
          </Text>
        )}
        <Labels labels={snapshot.labels} />
      </Table.Td>
      <Table.Td className={classes.size}>
        <Size bytes={snapshot.size} />
        {snapshot.addedBytes !== undefined && (
          <Text inherit c="dimmed">
            <Size bytes={snapshot.addedBytes} /> added
          </Text>
        )}
      </Table.Td>
      <Table.Td className={classes.evidence}>
        <Evidence evidence={snapshot.evidence} />
      </Table.Td>
      {downloadable && (
        <Table.Td className={classes.download}>
          <Download snapshot={snapshot} />
        </Table.Td>
      )}
    </Table.Tr>
  );
}
