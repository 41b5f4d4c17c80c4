import { Text } from "@mantine/core";
import { DataTable, type Column } from "../ui/DataTable";
import { UserText } from "../ui/UserText";
import { TYPE_NAMES, type Channel } from "./channel";
import { ChannelActions } from "./ChannelActions";

const COLUMNS: Column<Channel>[] = [
  {
    title: "Name",
    cell: ({ name = "", lastError }) => (
      <>
        <Text size="sm" fw={600}>
          <UserText>{name}</UserText>
        </Text>
        {lastError && (
          <Text size="sm" c="var(--coffer-bad)">
            The last delivery failed: <UserText>{lastError}</UserText>
          </Text>
        )}
      </>
    ),
  },
  { title: "Type", cell: ({ type }) => TYPE_NAMES[type] },
  { title: "Sends to", cell: ({ to, target = "" }) => <UserText>{to?.length ? to.join(", ") : target}</UserText> },
];

const ACTIONS: Column<Channel> = {
  title: "Actions",
  kind: "actions",
  cell: (channel) => <ChannelActions channel={channel} />,
};

export function ChannelTable({ channels, mayEdit }: { channels: Channel[]; mayEdit: boolean }) {
  return (
    <DataTable rows={channels} keyOf={({ name = "" }) => name} columns={mayEdit ? [...COLUMNS, ACTIONS] : COLUMNS} />
  );
}
