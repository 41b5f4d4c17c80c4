import { Anchor, Group, Loader, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { use } from "react";
import { Link } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { links } from "../app/links";
import { RunningBackups } from "../live/backups";
import { TaskTable } from "../tasks/TaskTable";
import { Age } from "../ui/Age";
import { Section } from "../ui/Section";
import { Size } from "../ui/Size";

const MAX_SHOWN = 10;

/** What is under way, for one job or for all. Nothing while nothing is. */
export function Running({ job }: { job?: string }) {
  const { data } = useQuery({
    queryKey: ["tasks", "unfinished", job],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/tasks", { params: { query: { unfinished: true, job, limit: MAX_SHOWN } }, signal })),
  });
  const tasks = data?.items ?? [];
  const uploads = use(RunningBackups)
    .filter((backup) => job === undefined || backup.job === job)
    .filter((backup) => !tasks.some((task) => task.type === "backup" && task.job === backup.job))
    .slice(0, MAX_SHOWN);
  if (tasks.length + uploads.length === 0) return null;
  return (
    <Section
      title="Running now"
      actions={
        <Anchor component={Link} to="/tasks" size="sm">
          All tasks
        </Anchor>
      }
    >
      {uploads.length > 0 && (
        <Stack gap="xs">
          {uploads.map(({ id, job, bytes, startedAt }) => (
            <Group key={id} gap="xs" fz="sm">
              <Loader size={14} aria-hidden />
              <Anchor component={Link} to={links.job(job)} inherit fw={600} truncate>
                {job}
              </Anchor>
              <Text inherit c="dimmed">
                <Size bytes={bytes} /> received, began <Age time={startedAt} />
              </Text>
            </Group>
          ))}
        </Stack>
      )}
      {tasks.length > 0 && <TaskTable tasks={tasks} />}
    </Section>
  );
}
