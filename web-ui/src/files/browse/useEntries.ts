import { useInfiniteQuery } from "@tanstack/react-query";
import { api } from "../../api/client";
import { bodyOf } from "../../api/reply";
import type { SnapshotRef } from "../../api/urls";
import { RARELY_CHANGES } from "../freshness";

const FIRST_PAGE_SIZE = 200;
const LATER_PAGE_SIZE = 1000;

/** A folder's entries, as far as they are loaded. A path that is no folder lists itself. */
export function useEntries({ job, id }: SnapshotRef, path: string, prefix = "") {
  return useInfiniteQuery({
    queryKey: ["content", job, id, "entries", path, prefix],
    queryFn: ({ pageParam: cursor, signal }) => {
      const limit = cursor ? LATER_PAGE_SIZE : FIRST_PAGE_SIZE;
      const query = { path: path || undefined, prefix: prefix || undefined, limit, cursor };
      return bodyOf(api.GET("/jobs/{job}/snapshots/{id}/entries", { params: { path: { job, id }, query }, signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    ...RARELY_CHANGES,
  });
}

export type Entries = ReturnType<typeof useEntries>;
