import { Modal, Table } from "@mantine/core";
import { formatTime } from "../text/time";
import { UserText } from "../ui/UserText";
import type { DialogProps } from "./dialogs";
import { factsOf } from "./facts";

export function SnapshotDetails({ snapshot, onClose }: DialogProps) {
  return (
    <Modal opened onClose={onClose} title={`Snapshot of ${formatTime(snapshot.time)}`} size="lg">
      <Table>
        <Table.Tbody>
          {factsOf(snapshot).map(([title, text]) => (
            <Table.Tr key={title}>
              <Table.Th scope="row" c="dimmed" fw={400} w="8rem">
                {title}
              </Table.Th>
              <Table.Td>
                <UserText>{text}</UserText>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Modal>
  );
}
