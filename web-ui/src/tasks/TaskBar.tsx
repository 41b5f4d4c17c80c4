import { Group, Progress, Text } from "@mantine/core";
import type { Task } from "../api/types";
import { percentOf } from "./counters";

export function TaskBar({ task }: { task: Task }) {
  const percent = percentOf(task);
  if (task.state !== "running" || percent === undefined) return null;
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress value={percent} aria-label="Progress" flex={1} />
      <Text size="sm">{percent}%</Text>
    </Group>
  );
}
