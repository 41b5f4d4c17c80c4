import { structuredPatch } from "diff";

const TIME_LIMIT_MS = 1000;
const CONTEXT_LINES = 3;

/** The lines of a unified diff; `null` if finding them takes too long. */
export function diffLines(before: string, after: string): string[] | null {
  const patch = structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES, timeout: TIME_LIMIT_MS });
  return patch?.hunks.flatMap(({ newStart, lines }) => [`@ line ${newStart}`, ...lines]) ?? null;
}
