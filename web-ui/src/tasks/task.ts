import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas, Task } from "../api/types";

export type TaskType = Schemas["TaskType"];

/** Events are sooner, but a proxy may hold them back. */
export const POLL_MS = 1000;

export function isUnfinished({ state }: Task): boolean {
  return state === "queued" || state === "running";
}

export function useTask(id: string) {
  return useQuery({
    queryKey: ["task", id],
    queryFn: ({ signal }) => bodyOf(api.GET("/tasks/{id}", { params: { path: { id } }, signal })),
    refetchInterval: ({ state }) => (state.data && isUnfinished(state.data) ? POLL_MS : false),
  });
}
