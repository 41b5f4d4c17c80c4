import { Group, Text } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { ALL_JOBS } from "../auth/scopes";
import { formatTime } from "../text/time";
import { Age } from "../ui/Age";
import { ConfirmButton } from "../ui/ConfirmButton";
import { DataTable, type Column } from "../ui/DataTable";
import { Tag } from "../ui/Tag";
import { useNow } from "../ui/useNow";
import { UserText } from "../ui/UserText";

type Token = Schemas["Token"];

export function TokenTable({ tokens }: { tokens: Token[] }) {
  const nowMs = useNow();
  const works = ({ revokedAt, expiresAt }: Token) => !revokedAt && (!expiresAt || Date.parse(expiresAt) > nowMs);
  const columns: Column<Token>[] = [
    {
      title: "Name",
      cell: ({ name, createdAt }) => (
        <>
          <Text size="sm" fw={600}>
            <UserText>{name}</UserText>
          </Text>
          <Text size="sm" c="dimmed">
            Made <Age time={createdAt} />
          </Text>
        </>
      ),
    },
    {
      title: "Scopes",
      cell: ({ scopes }) => (
        <Group gap={4}>
          {scopes.map((scope) => (
            <Tag key={scope}>{scope}</Tag>
          ))}
        </Group>
      ),
    },
    { title: "Jobs", cell: ({ jobs }) => <UserText>{jobs.includes(ALL_JOBS) ? "All" : jobs.join(", ")}</UserText> },
    { title: "State", cell: (token) => <State token={token} works={works(token)} /> },
    { title: "Last used", cell: ({ lastUsedAt }) => (lastUsedAt ? <Age time={lastUsedAt} /> : "Never") },
    { title: "Actions", kind: "actions", cell: (token) => works(token) && <Revoke token={token} /> },
  ];
  return <DataTable rows={tokens} keyOf={({ id }) => id} columns={columns} />;
}

function State({ token: { revokedAt, expiresAt }, works }: { token: Token; works: boolean }) {
  const end = revokedAt ?? expiresAt;
  return (
    <>
      {works ? <Tag tone="good">Active</Tag> : <Tag>{revokedAt ? "Revoked" : "Expired"}</Tag>}
      {end && (
        <Text size="sm" c="dimmed">
          {works ? "until" : "on"} {formatTime(end)}
        </Text>
      )}
    </>
  );
}

function Revoke({ token: { id, name } }: { token: Token }) {
  return (
    <ConfirmButton
      label="Revoke"
      title="Revoke this token?"
      verb="Revoke the token"
      call={() => bodyOf(api.DELETE("/tokens/{id}", { params: { path: { id } } }))}
      done="The token is revoked."
    >
      <Text>
        Whatever uses{" "}
        <b>
          <UserText>{name}</UserText>
        </b>{" "}
        stops working at once, and so do sign-ins made with it. It cannot be made valid again. Its backups stay.
      </Text>
    </ConfirmButton>
  );
}
