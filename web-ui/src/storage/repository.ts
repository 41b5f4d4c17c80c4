import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";

const INDEXING_POLL_MS = 2000;

export function useRepository() {
  return useQuery({
    queryKey: ["repository"],
    queryFn: ({ signal }) => bodyOf(api.GET("/repository", { signal })),
    refetchInterval: ({ state }) => (state.data?.indexing ? INDEXING_POLL_MS : false),
  });
}
