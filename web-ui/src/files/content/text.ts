import { queryOptions } from "@tanstack/react-query";
import { api } from "../../api/client";
import { bodyOf } from "../../api/reply";
import type { SnapshotRef } from "../../api/urls";
import type { Entry } from "../entries";
import { RARELY_CHANGES } from "../freshness";

export const MAX_TEXT_KIB = 256;
const MAX_TEXT_BYTES = MAX_TEXT_KIB * 1024;

export interface StoredFile {
  snapshot: SnapshotRef;
  entry: Entry;
}

export function isSmallFile({ type, size }: Entry): boolean {
  return type === "file" && size <= MAX_TEXT_BYTES;
}

/** The beginning of a file as text; `null` if it is binary. */
export function textQuery({ snapshot: { job, id }, entry }: StoredFile) {
  return queryOptions({
    queryKey: ["content", job, id, "text", entry.path],
    queryFn: async ({ signal }) => {
      // An empty file has no range to give.
      if (entry.size === 0) return "";
      const bytes = await bodyOf(
        api.GET("/jobs/{job}/snapshots/{id}/content", {
          params: {
            path: { job, id },
            query: { path: [entry.path] },
            header: { Range: `bytes=0-${MAX_TEXT_BYTES - 1}` },
          },
          parseAs: "arrayBuffer",
          signal,
        }),
      ).catch(explainCut);
      // As a stream, a character that the range cuts in two is left out.
      return new Uint8Array(bytes).includes(0)
        ? null
        : new TextDecoder().decode(bytes, { stream: !isSmallFile(entry) });
    },
    ...RARELY_CHANGES,
  });
}

function explainCut(error: unknown): never {
  throw error instanceof TypeError ? new Error("The transfer was cut off. The file may be damaged.") : error;
}
