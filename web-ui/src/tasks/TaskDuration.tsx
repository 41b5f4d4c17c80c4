import { useInterval } from "@mantine/hooks";
import { useState } from "react";
import type { Task } from "../api/types";
import { formatDuration } from "./duration";

const TICK_MS = 1000;

export function TaskDuration({ task: { startedAt, finishedAt } }: { task: Task }) {
  if (startedAt === undefined) return null;
  return finishedAt === undefined ? <Since time={startedAt} /> : between(startedAt, Date.parse(finishedAt));
}

function Since({ time }: { time: string }) {
  const [nowMs, setNowMs] = useState(Date.now);
  useInterval(() => setNowMs(Date.now()), TICK_MS, { autoInvoke: true });
  return between(time, nowMs);
}

function between(start: string, endMs: number): string {
  return formatDuration((endMs - Date.parse(start)) / 1000);
}
