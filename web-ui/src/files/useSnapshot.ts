import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";

/** The latest is looked up once a visit, so that a new backup does not change the page under its reader. */
export function useSnapshot(job: string, id = "latest") {
  return useQuery({
    queryKey: ["content", job, id],
    queryFn: ({ signal }) => bodyOf(api.GET("/jobs/{job}/snapshots/{id}", { params: { path: { job, id } }, signal })),
    placeholderData: (previous) => (previous?.job === job ? previous : undefined),
    refetchOnWindowFocus: false,
    gcTime: id === "latest" ? 0 : undefined,
  });
}
