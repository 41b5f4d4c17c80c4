import type { Task } from "../api/types";
import type { IconName } from "../ui/Icon";
import { Tag, type Tone } from "../ui/Tag";

const STATES: Record<Task["state"], [string, Tone, IconName]> = {
  queued: ["Queued", "plain", "clock"],
  running: ["Running", "busy", "play"],
  succeeded: ["Succeeded", "good", "check"],
  failed: ["Failed", "bad", "alert"],
  cancelled: ["Cancelled", "plain", "close"],
};

export function TaskState({ task }: { task: Task }) {
  const isPartial = task.state === "succeeded" && task.report.problems.count > 0;
  const [text, tone, icon] = isPartial ? (["Partial", "caution", "alert"] as const) : STATES[task.state];
  return (
    <Tag tone={tone} icon={icon}>
      {text}
    </Tag>
  );
}
