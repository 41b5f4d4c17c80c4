import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { Link } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Task } from "../api/types";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { isUnfinished, POLL_MS, type TaskType } from "../tasks/task";
import { TaskOutcome } from "../tasks/TaskOutcome";
import { TaskState } from "../tasks/TaskState";
import { TYPE_NAMES } from "../tasks/wording";
import { Age } from "../ui/Age";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";

// The verifies of single jobs are listed too, and say nothing of the whole repository.
const TASKS_SEARCHED = 20;

interface Props {
  type: TaskType;
  lead: string;
  possible: boolean;
  dialog: ComponentType<{ onClose: () => void }>;
}

/** A kind of upkeep, with its last result and a way to start it. */
export function Chore({ type, lead, possible, dialog: Dialog }: Props) {
  const [asking, { open, close }] = useDisclosure();
  const mayStart = useMay("admin", ALL_JOBS) && possible;
  const last = useQuery({
    queryKey: ["tasks", "last", type],
    queryFn: async ({ signal }) => {
      const page = await bodyOf(api.GET("/tasks", { params: { query: { type, limit: TASKS_SEARCHED } }, signal }));
      return page.items.find(({ job }) => job === undefined) ?? null;
    },
    refetchInterval: ({ state }) => (state.data && isUnfinished(state.data) ? POLL_MS : false),
  });
  const start = (
    <Button variant="default" disabled={Boolean(last.data && isUnfinished(last.data))} onClick={open}>
      {TYPE_NAMES[type]} now
    </Button>
  );
  return (
    <Section title={TYPE_NAMES[type]} lead={lead}>
      <Loaded query={last} noun={`last ${type}`}>
        {(task) => <LastRun task={task} />}
      </Loaded>
      {mayStart && <Group>{start}</Group>}
      {asking && <Dialog onClose={close} />}
    </Section>
  );
}

function LastRun({ task }: { task: Task | null }) {
  return (
    <Stack gap={4} mih={{ md: 48 }}>
      {task ? (
        <>
          <Group gap="xs">
            <TaskState task={task} />
            <Anchor component={Link} to={links.task(task.id)} size="sm">
              Last run <Age time={task.createdAt} />
            </Anchor>
          </Group>
          <TaskOutcome task={task} />
        </>
      ) : (
        <Text size="sm">No recent run.</Text>
      )}
    </Stack>
  );
}
