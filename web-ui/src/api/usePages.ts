import { useInfiniteQuery, type QueryKey } from "@tanstack/react-query";
import type { Page } from "./types";

const PAGE_SIZE = 50;
const REFRESH_MS = 30_000;
// Whoever looks at an empty list is probably sending a first backup right now.
const REFRESH_EMPTY_MS = 3_000;

type FetchPage<Item> = (query: { limit: number; cursor?: string }, signal: AbortSignal) => Promise<Page<Item>>;

/** The items of a paged list, as far as they are loaded, kept fresh. */
export function usePages<Item>(queryKey: QueryKey, fetchPage: FetchPage<Item>) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => fetchPage({ limit: PAGE_SIZE, cursor: pageParam }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    refetchInterval: ({ state }) => {
      // With nothing loaded, a refresh would swap the error for a loading state while it is being read.
      if (!state.data) return false;
      return state.data.pages[0]?.items.length ? REFRESH_MS : REFRESH_EMPTY_MS;
    },
  });
}

export type Pages<Item> = ReturnType<typeof usePages<Item>>;
