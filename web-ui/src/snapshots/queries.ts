import { queryOptions } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas, Snapshot } from "../api/types";
import { usePages } from "../api/usePages";

const LARGEST_PAGE = 1000;

export type Verdict = Schemas["Verdict"];

export function useSnapshots(job: string, trashed: boolean) {
  return usePages(["jobs", job, trashed ? "trash" : "snapshots"], (page, signal) =>
    bodyOf(api.GET("/jobs/{job}/snapshots", { params: { path: { job }, query: { ...page, trashed } }, signal })),
  );
}

/** What retention says of the newest `count` snapshots: by these rules, or else by the job's. */
export function verdictsQuery(job: string, count: number, rules?: Schemas["Retention"]) {
  return queryOptions({
    queryKey: ["jobs", job, "verdicts", count, rules],
    queryFn: async ({ signal }) => {
      const items: Verdict[] = [];
      let page: Schemas["VerdictPage"] | undefined;
      do {
        const query = { limit: Math.min(LARGEST_PAGE, count - items.length), cursor: page?.next };
        page = await bodyOf(
          api.POST("/jobs/{job}/retention/preview", { params: { path: { job }, query }, body: rules, signal }),
        );
        items.push(...page.items);
      } while (page.next && items.length < count);
      return { ...page, items };
    },
  });
}

export function addressOf({ job, id }: Snapshot) {
  return { path: { job, id } };
}
