import type { Snapshot } from "./types";

export const API_ROOT = "/api/v1";

export function snapshotsPath(job: string): string {
  return `${API_ROOT}/jobs/${encodeURIComponent(job)}/snapshots`;
}

export function contentPath(snapshot: Pick<Snapshot, "job" | "id">): string {
  return `${snapshotsPath(snapshot.job)}/${encodeURIComponent(snapshot.id)}/content`;
}
