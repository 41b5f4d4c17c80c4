import { Text } from "@mantine/core";
import type { Schemas } from "../api/types";
import { formatTime, formatUntil } from "../text/time";
import { Tag } from "../ui/Tag";
import { useNow } from "../ui/useNow";
import { titleOf } from "./findings";

/** The worst that is known of a job, if anything is. */
export function JobTag({ status: { findings } }: { status: Schemas["JobStatus"] }) {
  const worst = findings.find(({ severity }) => severity === "error") ?? findings[0];
  return (
    worst && (
      <Tag tone={worst.severity === "error" ? "bad" : "caution"} icon="alert">
        {titleOf(worst)}
      </Tag>
    )
  );
}

export function Deadline({ time }: { time?: string }) {
  const nowMs = useNow();
  if (!time)
    return (
      <Text span inherit c="dimmed">
        No deadline
      </Text>
    );
  return (
    <Text
      component="time"
      inherit
      dateTime={time}
      title={formatTime(time)}
      c={Date.parse(time) < nowMs ? "var(--coffer-bad)" : undefined}
    >
      {formatUntil(time, nowMs)}
    </Text>
  );
}
