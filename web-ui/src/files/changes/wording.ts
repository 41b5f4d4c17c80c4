import type { Schemas } from "../../api/types";
import { formatBytes } from "../../text/bytes";
import type { Tone } from "../../ui/Tag";
import { hasSize, KINDS, ownerOf, type Entry } from "../entries";

export type Change = Schemas["Change"];

export const CHANGES: Record<Change["change"], { name: string; counted: string; tone: Tone }> = {
  added: { name: "Added", counted: "added", tone: "good" },
  removed: { name: "Removed", counted: "removed", tone: "bad" },
  modified: { name: "Modified", counted: "modified", tone: "busy" },
  metadata: { name: "Metadata", counted: "with other metadata", tone: "plain" },
};

export function summarise(changes: Change[]): string {
  return Object.entries(CHANGES)
    .flatMap(([kind, { counted }]) => {
      const count = changes.filter(({ change }) => change === kind).length;
      return count ? `${count.toLocaleString()} ${counted}` : [];
    })
    .join(", ");
}

const gist = (entry: Entry) => (hasSize(entry) ? formatBytes(entry.size) : KINDS[entry.type].name);

/** What differs, in a few words. */
export function describeChange({ change, before, after }: Change): string {
  if (!before || !after) return [before, after].flatMap((entry) => (entry ? gist(entry) : [])).join();
  const differing = (label: string, fact: (entry: Entry) => string) =>
    fact(before) === fact(after) ? undefined : `${label}${fact(before)} → ${fact(after)}`;
  if (change === "modified") {
    const shape =
      differing("", ({ type }) => KINDS[type].name) ?? differing("", (entry) => entry.target ?? gist(entry));
    return shape ?? gist(after);
  }
  const time = before.modified !== after.modified && "time";
  return [differing("mode ", ({ mode }) => mode), differing("owner ", ownerOf), time].filter(Boolean).join(", ");
}
