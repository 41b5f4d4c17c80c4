import { useInterval } from "@mantine/hooks";
import { useState } from "react";
import { formatAge, formatTime } from "../text/time";

const TICK_MS = 30_000;

export function Age({ time }: { time: string }) {
  const [nowMs, setNowMs] = useState(Date.now);
  useInterval(() => setNowMs(Date.now()), TICK_MS, { autoInvoke: true });
  return (
    <time dateTime={time} title={formatTime(time)}>
      {formatAge(time, nowMs)}
    </time>
  );
}
