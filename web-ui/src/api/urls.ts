import type { Snapshot } from "./types";

export const API_ROOT = "/api/v1";

export function snapshotsPath(job: string): string {
  return `${API_ROOT}/jobs/${encodeURIComponent(job)}/snapshots`;
}

/** A stream, which has a name, comes as it was sent. A tree comes as a tar. */
export function contentPath(snapshot: Pick<Snapshot, "job" | "id" | "name">): string {
  const format = snapshot.name === undefined ? "?format=tar" : "";
  return `${snapshotsPath(snapshot.job)}/${encodeURIComponent(snapshot.id)}/content${format}`;
}
