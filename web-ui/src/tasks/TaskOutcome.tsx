import { Text } from "@mantine/core";
import type { Task } from "../api/types";
import { UserText } from "../ui/UserText";
import { countersOf } from "./counters";

const COUNTERS_SHOWN = 2;

/** A line or two: why it failed, or else its leading figures. */
export function TaskOutcome({ task }: { task: Task }) {
  const figures = countersOf(task)
    .slice(0, COUNTERS_SHOWN)
    .map((counter) => counter.join(": "));
  const text = task.state === "failed" ? task.error : figures.join(" · ");
  if (!text) return null;
  return (
    <Text size="sm" c="dimmed" lineClamp={2}>
      <UserText>{text}</UserText>
    </Text>
  );
}
