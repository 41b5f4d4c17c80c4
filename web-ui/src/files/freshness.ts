/** What a snapshot holds changes only by an erase. */
export const RARELY_CHANGES = { staleTime: 60_000, refetchOnWindowFocus: false };
