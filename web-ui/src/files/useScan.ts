import { useInfiniteQuery, type QueryKey } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Page } from "../api/types";

const PAGE_SIZE = 200;
const PAGES_UNASKED = 25;

/**
 * A paged list whose pages may be short or empty. It goes on by itself until it has a page's worth, or `enough`, and
 * asks before it reads more than a bounded number of pages.
 */
export function useScan<Result extends Page<unknown>>(
  queryKey: QueryKey,
  fetchPage: (query: { limit: number; cursor?: string }, signal: AbortSignal) => Promise<Result>,
  enough?: (items: Result["items"]) => boolean,
) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => fetchPage({ limit: PAGE_SIZE, cursor: pageParam }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    refetchOnWindowFocus: false,
  });
  const { hasNextPage, isFetching, fetchNextPage, error, refetch } = query;
  const pages = query.data?.pages ?? [];
  const items: Result["items"] = pages.flatMap((page) => page.items);
  const [asked, setAsked] = useState({ pages: 0, items: 0 });
  const satisfied = enough ? enough(items) : items.length - asked.items >= PAGE_SIZE;
  const goesOn = hasNextPage && !error && !satisfied && pages.length - asked.pages < PAGES_UNASKED;

  useEffect(() => {
    if (goesOn && !isFetching) void fetchNextPage();
  }, [goesOn, isFetching, fetchNextPage, pages.length]);

  return {
    data: query.data && items,
    pages,
    error,
    refetch,
    unfinished: hasNextPage,
    busy: goesOn || query.isFetchingNextPage,
    more: () => {
      setAsked({ pages: pages.length, items: items.length });
      void fetchNextPage();
    },
  };
}

export type Scan<Item> = ReturnType<typeof useScan<Page<Item>>>;
