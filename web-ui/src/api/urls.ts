import type { Snapshot } from "./types";

export const API_ROOT = "/api/v1";

export function snapshotsPath(job: string): string {
  return `${API_ROOT}/jobs/${encodeURIComponent(job)}/snapshots`;
}

export type SnapshotRef = Pick<Snapshot, "job" | "id" | "name">;

/** What to take from a snapshot: one file as it is, or with a format any paths. No path means all. */
export interface Content {
  paths: string[];
  format?: "tar" | "zip";
  salvage?: boolean;
}

/** A stream, which has a name, comes as it was sent. A tree comes as a tar. */
export function allOf(snapshot: SnapshotRef): Content {
  return { paths: [], format: snapshot.name === undefined ? "tar" : undefined };
}

export function contentPath(snapshot: SnapshotRef, { paths, format, salvage } = allOf(snapshot)): string {
  const query = new URLSearchParams(paths.map((path) => ["path", path]));
  if (format) query.set("format", format);
  if (salvage) query.set("salvage", "true");
  const path = `${snapshotsPath(snapshot.job)}/${encodeURIComponent(snapshot.id)}/content`;
  return query.size ? `${path}?${query.toString()}` : path;
}
