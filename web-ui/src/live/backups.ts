import { createContext } from "react";
import type { Schemas } from "../api/types";

export type RunningBackup = Schemas["RunningBackup"];

/** The backups that are coming in. Only events tell of them. */
export const RunningBackups = createContext<RunningBackup[]>([]);

export function withEvent(running: RunningBackup[], event: RunningBackup): RunningBackup[] {
  if (event.ended) return running.filter(({ id }) => id !== event.id);
  const known = running.some(({ id }) => id === event.id);
  return known ? running.map((backup) => (backup.id === event.id ? event : backup)) : [...running, event];
}
