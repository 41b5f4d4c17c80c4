import type { Task } from "../api/types";
import { formatBytes } from "../text/bytes";

/** In the order shown, with outcomes before effort. */
const LABELS = new Map([
  ["freedBytes", "Freed"],
  ["damagedSnapshots", "Damaged snapshots"],
  ["mendedObjects", "Objects mended"],
  ["files", "Files"],
  ["bytes", "Data"],
  ["directories", "Folders"],
  ["filesRead", "Files read"],
  ["bytesRead", "Data read"],
  ["excluded", "Excluded"],
  ["created", "Created"],
  ["replaced", "Replaced"],
  ["skipped", "Skipped"],
  ["snapshots", "Snapshots checked"],
  ["readBytes", "Data read"],
  ["packs", "Packs"],
  ["readPacks", "Packs read"],
  ["objects", "Objects read"],
  ["writtenBytes", "Rewritten"],
  ["reclaimableBytes", "Unused but kept"],
  ["lockedBytes", "Kept by Object Lock"],
  ["totalBytes", "Data in all"],
]);

// The set is open, and most names read well as they are: "copiedSnapshots" is "Copied snapshots".
function labelOf(name: string): string {
  const words = name.replace(/Bytes$/, "").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return LABELS.get(name) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The counters worth showing, as labels and figures. That a reclaim freed nothing is worth it. */
export function countersOf({ type, progress }: Pick<Task, "type" | "progress">): [string, string][] {
  return [...new Set([...LABELS.keys(), ...Object.keys(progress)])].flatMap((name) => {
    const count = progress[name];
    if (count === undefined || (count === 0 && !(type === "reclaim" && name === "freedBytes"))) return [];
    return [[labelOf(name), /bytes/i.test(name) ? formatBytes(count) : count.toLocaleString()]];
  });
}

/** Absent if the task does not know how much there is to do. */
export function percentOf({ progress: { bytes = 0, totalBytes } }: Pick<Task, "progress">): number | undefined {
  return totalBytes ? Math.min(100, Math.floor((100 * bytes) / totalBytes)) : undefined;
}
