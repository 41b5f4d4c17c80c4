import { api } from "../api/client";
import { bodyOf } from "../api/reply";

export interface EraseRequest {
  /** Absent for all jobs. */
  job: string | undefined;
  paths: string[];
  exclude: boolean;
}

export function startErase(request: EraseRequest, dryRun: boolean) {
  const allJobs = request.job === undefined || undefined;
  return bodyOf(api.POST("/tasks", { body: { type: "erase", ...request, allJobs, dryRun } }));
}
