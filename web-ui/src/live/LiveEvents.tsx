import { useDocumentVisibility } from "@mantine/hooks";
import { useQueryClient, type QueryClient, type QueryKey } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import type { Schemas, Task } from "../api/types";
import { API_ROOT } from "../api/urls";
import { sessionQuery } from "../auth/session";
import { RunningBackups, withEvent, type RunningBackup } from "./backups";

const GATHER_MS = 700;
const RECONNECT_MS = 10_000;

/** Keeps what is under it current. A hidden tab lets go, since a browser has only six connections for a server. */
export function LiveEvents({ children }: { children: ReactNode }) {
  const client = useQueryClient();
  const visible = useDocumentVisibility() === "visible";
  const [backups, setBackups] = useState<RunningBackup[]>([]);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (!visible) return;
    const refresh = gatherer(client);
    const source = new EventSource(`${API_ROOT}/events`);
    let retry: number | undefined;
    const on = (name: string, handle: (data: unknown) => void) =>
      source.addEventListener(name, (event: MessageEvent<string>) => handle(JSON.parse(event.data)));

    // Nothing is replayed, but for the running backups.
    source.onopen = () => {
      setBackups([]);
      refresh(["status"], ["tasks"], ["jobs"]);
    };
    source.onerror = () => {
      setBackups([]);
      // The browser reconnects by itself, unless it was refused.
      if (source.readyState !== EventSource.CLOSED) return;
      refresh(sessionQuery.queryKey);
      retry = window.setTimeout(() => setAttempt(attempt + 1), RECONNECT_MS);
    };
    on("backup", (data) => setBackups((running) => withEvent(running, data as RunningBackup)));
    on("job", (data) => refresh(["status"], ["repository"], ["jobs", (data as Schemas["JobStatus"]).job]));
    on("task", (data) => {
      const task = data as Task;
      client.setQueryData(["task", task.id], task);
      refresh(["tasks"]);
      // What is cached of files could go on showing an erased one.
      if (task.finishedAt && task.type === "erase") refresh(["content"]);
      if (task.finishedAt)
        refresh(["task", task.id], ["status"], ["repository"], task.job ? ["jobs", task.job] : ["jobs"]);
    });
    return () => {
      source.close();
      clearTimeout(retry);
    };
  }, [client, visible, attempt]);

  return <RunningBackups value={backups}>{children}</RunningBackups>;
}

/** Has queries loaded again, once for a burst of events. */
function gatherer(client: QueryClient): (...keys: QueryKey[]) => void {
  const waiting = new Set<string>();
  return (...keys) => {
    for (const queryKey of keys) {
      const id = JSON.stringify(queryKey);
      if (waiting.has(id)) continue;
      waiting.add(id);
      setTimeout(() => {
        // Waiting for a load to end keeps a stream of events from cancelling each one.
        void client.invalidateQueries({ queryKey }, { cancelRefetch: false });
        waiting.delete(id);
      }, GATHER_MS);
    }
  };
}
