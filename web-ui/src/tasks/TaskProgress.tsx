import { Alert, Group, Loader, Paper, Stack, Text } from "@mantine/core";
import type { Task } from "../api/types";
import { Icon } from "../ui/Icon";
import { UserText } from "../ui/UserText";
import { CancelTask } from "./CancelTask";
import { countersOf } from "./counters";
import { Figures } from "./Figures";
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
                {isUnfinished(task) ? "for" : "after"} <TaskDuration task={task} />
              </Text>
            )}
            {isUnfinished(task) && <Loader size="xs" />}
          </Group>
          {isUnfinished(task) && <CancelTask task={task} />}
        </Group>
        <TaskBar task={task} />
        {task.state === "failed" && task.error && (
          <Alert color="red" icon={<Icon name="alert" size={20} />}>
            <UserText>{task.error}</UserText>
          </Alert>
        )}
        {counters.length > 0 && <Figures figures={counters} />}
      </Stack>
    </Paper>
  );
}
