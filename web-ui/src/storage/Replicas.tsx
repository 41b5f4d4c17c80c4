import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { formatDuration } from "../tasks/duration";
import { count } from "../text/count";
import { Age } from "../ui/Age";
import { DataTable, type Column } from "../ui/DataTable";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { Tag, type Tone } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { ReplicaActions } from "./ReplicaActions";

type Replica = Schemas["Replica"];

// Replicas are filled in the background, with no events.
const REFRESH_MS = 10_000;

const STATES: Record<Replica["state"], [string, Tone]> = {
  current: ["Current", "good"],
  working: ["Copying", "busy"],
  away: ["Away", "caution"],
  failed: ["Failed", "bad"],
  paused: ["Paused", "plain"],
  removed: ["Removed", "plain"],
};

const COLUMNS: Column<Replica>[] = [
  {
    title: "Replica",
    cell: ({ name, archive, location, jobs }) => (
      <>
        <Text size="sm" fw={600}>
          {name} {archive && <Tag icon="archive">Archive</Tag>}
        </Text>
        <Text size="sm" c="dimmed">
          <UserText>{[location, jobs && `Jobs: ${jobs.join(", ")}`].filter(Boolean).join("\n")}</UserText>
        </Text>
      </>
    ),
  },
  {
    title: "State",
    cell: ({ state, detail, troubleSince }) => (
      <>
        <Tag tone={STATES[state][1]}>{STATES[state][0]}</Tag>
        {detail && (
          <Text size="sm" c="dimmed" maw={320}>
            <UserText>{detail}</UserText>{" "}
            {troubleSince && (
              <>
                It began <Age time={troubleSince} />.
              </>
            )}
          </Text>
        )}
      </>
    ),
  },
  { title: "Waiting", cell: (replica) => <Backlog {...replica} /> },
  { title: "Checked", cell: ({ tendedAt }) => (tendedAt ? <Age time={tendedAt} /> : "Not yet") },
  { title: "Actions", kind: "actions", cell: (replica) => <ReplicaActions replica={replica} /> },
];

export function Replicas() {
  const replicas = useQuery({
    queryKey: ["repository", "replicas"],
    queryFn: ({ signal }) => bodyOf(api.GET("/replicas", { signal })),
    refetchInterval: REFRESH_MS,
  });
  return (
    <Section title="Replicas" lead="Further stores that the server fills, each of which opens alone.">
      <Loaded query={replicas} noun="replicas">
        {({ items }) =>
          items.length > 0 ? (
            <DataTable rows={items} keyOf={({ name }) => name} columns={COLUMNS} />
          ) : (
            <Text size="sm">
              There is none, so the backups lie in one place only. The operator adds one under coffer.replicas in the
              server's settings.
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}

function Backlog({ waitingSnapshots, lagSeconds = 0, maxLagSeconds = Infinity, pendingErases }: Replica) {
  if (!waitingSnapshots && !pendingErases) return waitingSnapshots === undefined ? "Not known" : "Nothing";
  return (
    <>
      {waitingSnapshots ? (
        <Text size="sm" c={lagSeconds > maxLagSeconds ? "var(--coffer-bad)" : undefined}>
          {count(waitingSnapshots, "snapshot")}, for {formatDuration(lagSeconds)}
        </Text>
      ) : null}
      {pendingErases > 0 && <Tag tone="caution">{count(pendingErases, "erase")}</Tag>}
    </>
  );
}
