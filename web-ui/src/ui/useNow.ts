import { useInterval } from "@mantine/hooks";
import { useState } from "react";

const TICK_MS = 30_000;

/** The time in milliseconds, fresh enough for ages in minutes. */
export function useNow(): number {
  const [nowMs, setNowMs] = useState(Date.now);
  useInterval(() => setNowMs(Date.now()), TICK_MS, { autoInvoke: true });
  return nowMs;
}
