import { queryOptions } from "@tanstack/react-query";
import { api } from "../api/client";
import { ApiError, bodyOf, hasStatus } from "../api/reply";
import type { Job } from "../api/types";
import type { Settings } from "./draft";

/** A job, with the tag of its settings. */
export interface Saved {
  job: Job;
  etag: string;
}

async function savedOf(call: Promise<{ data?: Job; error?: unknown; response: Response }>): Promise<Saved> {
  return { job: await bodyOf(call), etag: (await call).response.headers.get("ETag") ?? "" };
}

export function savedQuery(job: string) {
  return queryOptions({
    queryKey: ["jobs", job, "settings"],
    queryFn: ({ signal }) => savedOf(api.GET("/jobs/{job}", { params: { path: { job } }, signal })),
  });
}

/** Replaces the settings that have this tag or, without one, makes the job. */
export async function saveJob(job: string, body: Settings, etag?: string): Promise<Saved> {
  const header = etag === undefined ? { "If-None-Match": "*" } : { "If-Match": etag };
  try {
    return await savedOf(api.PUT("/jobs/{job}", { params: { path: { job }, header }, body }));
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    throw new ApiError(
      etag === undefined
        ? `There is a job named ${job} already. Choose another name.`
        : "Someone else changed this job while you were editing. Discard your changes to see theirs, then make yours again.",
    );
  }
}
