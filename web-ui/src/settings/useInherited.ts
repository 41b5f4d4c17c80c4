import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Job } from "../api/types";
import { useMay } from "../auth/caller";
import { ALL_JOBS, covers } from "../auth/scopes";
import { inheritedBy, layered, type Settings } from "./draft";

const BUILT_IN: Settings = {
  expect: "auto",
  deltas: true,
  timeZone: "UTC",
  catchUp: true,
  timeout: "PT24H",
  retry: { retries: 2, backoff: "PT1M" },
  grace: "PT1H",
  shrinkPercent: 50,
  retention: { minAge: "PT24H", trashFor: "P7D" },
  drill: { load: true },
};

/** What counts for a field that is left empty. `effective` does not tell for a new job, or where the job has a value. */
export function useInherited(name: string, job?: Job): Settings {
  const { data } = useQuery({
    queryKey: ["job-defaults"],
    queryFn: ({ signal }) => bodyOf(api.GET("/job-defaults", { signal })),
    enabled: useMay("monitor", ALL_JOBS),
  });
  // The most specific comes first, and must be laid on last.
  const defaults = (data?.items ?? []).filter(({ pattern }) => covers(pattern, name)).reverse();
  return layered(BUILT_IN, ...defaults.map(({ settings }) => settings), job ? inheritedBy(job) : {});
}
