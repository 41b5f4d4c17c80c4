import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";

const REFRESH_MS = 30_000;

/** What to ask for a strip of days. */
export const STRIP = { days: 30, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };

export function useStatus() {
  return useQuery({
    queryKey: ["status"],
    queryFn: ({ signal }) => bodyOf(api.GET("/status", { signal })),
    refetchInterval: ({ state }) => (state.data ? REFRESH_MS : false),
  });
}

export function useJobStatus(job: string) {
  return useQuery({
    queryKey: ["status", "job", job],
    queryFn: ({ signal }) => bodyOf(api.GET("/status/jobs/{job}", { params: { path: { job }, query: STRIP }, signal })),
  });
}
