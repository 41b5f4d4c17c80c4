import { Alert, Group, Loader, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import type { Task } from "../api/types";
import { withLocalTimes } from "../text/time";
import { Figure } from "../ui/Figure";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";
import { CancelTask } from "./CancelTask";
import { countersOf } from "./counters";
import { isUnfinished } from "./task";
import { TaskBar } from "./TaskBar";
import { TaskDuration } from "./TaskDuration";
import { TaskState } from "./TaskState";

export function TaskProgress({ task }: { task: Task }) {
  const counters = countersOf(task);
  return (
    <Paper component="section" aria-label="Progress" withBorder p={{ base: "md", sm: "lg" }}>
      <Stack>
        <Group justify="space-between" gap="sm">
          <Group gap="sm">
            <Group role="status">
              <TaskState task={task} />
            </Group>
            {task.startedAt && (
              <Text size="sm" c="dimmed">
                {isUnfinished(task) ? "for" : "took"} <TaskDuration task={task} />
              </Text>
            )}
            {isUnfinished(task) && <Loader size="xs" />}
          </Group>
          {isUnfinished(task) && <CancelTask task={task} />}
        </Group>
        <TaskBar task={task} />
        {task.state === "failed" && task.error && (
          <Alert color="red" icon={<Icon name="alert" size={20} />}>
            <UserText>{withLocalTimes(task.error)}</UserText>
          </Alert>
        )}
        {counters.length > 0 && (
          <SimpleGrid cols={{ base: 2, xs: 3, md: 5 }}>
            {counters.map(([label, figure]) => (
              <Figure key={label} label={label}>
                {figure}
              </Figure>
            ))}
          </SimpleGrid>
        )}
      </Stack>
    </Paper>
  );
}
