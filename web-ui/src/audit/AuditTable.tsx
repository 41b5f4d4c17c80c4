import { Box, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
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
      <Unsqueezed>
        <span title={subject}>
          <UserText>{actor}</UserText>
        </span>
        <Text size="xs" c="dimmed">
          {address}
        </Text>
      </Unsqueezed>
    ),
  },
  {
    title: "Action",
    cell: ({ action, status }) => (
      <Stack gap={4} w="max-content" align="start">
        <Tag tone={ACTIONS[action][1]}>{ACTIONS[action][0]}</Tag>
        {status >= 400 && <Tag tone="bad">{`${failureOf(status)} (${status})`}</Tag>}
      </Stack>
    ),
  },
  {
    title: "Job",
    cell: ({ job }) =>
      job && (
        <Unsqueezed>
          <UserText>{job}</UserText>
        </Unsqueezed>
      ),
  },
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

/** Keeps a long request from taking the room that a name needs. */
function Unsqueezed({ children }: { children: ReactNode }) {
  return (
    <Box w="max-content" maw={{ base: "100%", sm: "8rem", md: "12rem" }}>
      {children}
    </Box>
  );
}

function failureOf(status: number): string {
  if (status === CLIENT_LEFT) return "Client left";
  return status < 500 ? "Refused" : "Failed";
}
