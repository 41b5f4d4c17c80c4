import { useQuery } from "@tanstack/react-query";
import { useOutletContext, useParams } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Job } from "../api/types";

export function useJobQuery() {
  const { job = "" } = useParams();
  return useQuery({
    queryKey: ["jobs", job],
    queryFn: ({ signal }) => bodyOf(api.GET("/jobs/{job}", { params: { path: { job } }, signal })),
  });
}

/** The job whose tab this is. */
export function useJob(): Job {
  return useOutletContext<Job>();
}
