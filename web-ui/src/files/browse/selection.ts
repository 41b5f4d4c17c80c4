import { createContext, use } from "react";
import { contentPath, type SnapshotRef } from "../../api/urls";
import type { Entry } from "../entries";

const MAX_PATHS = 1000;
// The server takes an address of 64 KiB. The rest is room for the request line's other words.
const MAX_ADDRESS_CHARS = 64 * 1024 - 100;

export interface Selected {
  snapshot?: string;
  entries: ReadonlyMap<string, Entry>;
}

export const NOTHING: Selected = { entries: new Map() };
export const SelectionContext = createContext<[Selected, (selected: Selected) => void] | null>(null);

/** The entries that are ticked in a snapshot, by path. */
export function useSelection(snapshot: string) {
  const state = use(SelectionContext);
  if (!state) throw new Error("useSelection needs a KeepSelection above it");
  const [selected, setSelected] = state;
  const { entries } = selected.snapshot === snapshot ? selected : NOTHING;
  return {
    entries,
    clear: () => setSelected(NOTHING),
    mark: (some: Entry[], ticked: boolean) => {
      const next = new Map(entries);
      for (const entry of some) {
        if (ticked) next.set(entry.path, entry);
        else next.delete(entry.path);
      }
      setSelected({ snapshot, entries: next });
    },
  };
}

/** Why these paths do not fit in one request, if so. */
export function excess(snapshot: SnapshotRef, paths: string[]): string | undefined {
  if (paths.length > MAX_PATHS) return `At most ${MAX_PATHS.toLocaleString()} can be taken at once.`;
  const address = contentPath(snapshot, { paths, format: "zip" });
  return address.length > MAX_ADDRESS_CHARS ? "Their paths are too long for one request." : undefined;
}

/** An entry under a selected folder is counted with that folder. */
export function totalSize(entries: Selected["entries"]): number {
  const isCovered = (path: string) => [...path.matchAll(/\//g)].some(({ index }) => entries.has(path.slice(0, index)));
  return [...entries.values()].reduce((sum, { path, size }) => (isCovered(path) ? sum : sum + size), 0);
}
