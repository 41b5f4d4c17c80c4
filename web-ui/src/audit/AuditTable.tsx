import { Group, Text } from "@mantine/core";
import type { Schemas } from "../api/types";
import { API_ROOT } from "../api/urls";
import { formatTime } from "../text/time";
import { DataTable, type Column } from "../ui/DataTable";
import { Tag, type Tone } from "../ui/Tag";
import { UserText } from "../ui/UserText";

type Entry = Schemas["AuditEntry"];

const CLIENT_LEFT = 499;

const ACTIONS: Record<Entry["action"], [string, Tone]> = {
  download: ["Download", "busy"],
  delete: ["Delete", "caution"],
  change: ["Change", "plain"],
  "sign-in": ["Sign-in", "plain"],
};

const COLUMNS: Column<Entry>[] = [
  {
    title: "Time",
    cell: ({ time }) => (
      <Text component="time" dateTime={time} size="sm" textWrap="nowrap">
        {formatTime(time)}
      </Text>
    ),
  },
  {
    title: "Who",
    cell: ({ actor, subject, address }) => (
      <>
        <span title={subject}>
          <UserText>{actor}</UserText>
        </span>
        <Text size="xs" c="dimmed">
          {address}
        </Text>
      </>
    ),
  },
  {
    title: "Action",
    cell: ({ action, status }) => (
      <Group gap={4} w="max-content">
        <Tag tone={ACTIONS[action][1]}>{ACTIONS[action][0]}</Tag>
        {status >= 400 && <Tag tone="bad">{`${failureOf(status)} (${status})`}</Tag>}
      </Group>
    ),
  },
  { title: "Job", cell: ({ job }) => job && <UserText>{job}</UserText> },
  {
    title: "Request",
    cell: ({ request, detail }) => (
      <>
        {detail && <UserText>{detail}</UserText>}
        <Text size="xs" c="dimmed" ff="monospace">
          <UserText>{request.replace(API_ROOT, "")}</UserText>
        </Text>
      </>
    ),
  },
];

export function AuditTable({ entries }: { entries: Entry[] }) {
  return <DataTable rows={entries} keyOf={(_, at) => String(at)} columns={COLUMNS} />;
}

function failureOf(status: number): string {
  if (status === CLIENT_LEFT) return "Client left";
  return status < 500 ? "Refused" : "Failed";
}
