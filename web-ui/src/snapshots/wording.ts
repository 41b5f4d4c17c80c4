import type { Schemas, Snapshot } from "../api/types";
import { describePeriod } from "../settings/periods";
import { count } from "../text/count";
import { readable } from "../text/names";
import type { Tone } from "../ui/Tag";

// The spec leaves these sets open, so a value that is not known here is shown as it came.

const FORMATS = new Map([
  ["postgres", "PostgreSQL dump"],
  ["postgres-cluster", "PostgreSQL cluster dump"],
  ["postgres-custom", "PostgreSQL custom-format dump"],
  ["postgres-tar", "PostgreSQL tar-format dump"],
  ["mysql", "MySQL or MariaDB dump"],
  ["sqlite", "SQLite dump"],
  ["tar", "Tar archive"],
]);

const EVIDENCE = new Map([
  ["ending", "Has its proper ending"],
  ["compression", "Compressed stream is whole"],
  ["boundary", "Form is whole"],
  ["commit", "Sender confirmed it"],
  ["digest", "Checksum matched"],
  ["length", "Size matched"],
  ["exit", "Its program succeeded"],
]);

const REASONS = new Map([
  ["keepLast", "one of the last"],
  ["keepHourly", "hourly"],
  ["keepDaily", "daily"],
  ["keepWeekly", "weekly"],
  ["keepMonthly", "monthly"],
  ["keepYearly", "yearly"],
  ["keepWithin", "recent"],
  ["minAge", "under the minimum age"],
  ["hold", "on hold"],
  ["newest", "newest"],
  ["future", "dated in the future"],
  ["standIn", "stands in for a complete one"],
  ["noRules", "no rules set"],
  ["awaitsArchive", "until it is archived"],
  ["surplus", "no rule keeps it"],
  ["partial", "partial, and not needed"],
  ["maxAge", "past the age limit"],
]);

export function describeFormat(format: string): string {
  return FORMATS.get(format) ?? format;
}

export function describeContent({ name, files }: Snapshot): string {
  return name !== undefined ? readable(name) : count(files, "file");
}

export function describeCompleteness(snapshot: Snapshot): { tone: Tone; title: string; detail: string } {
  const { partial, leftOut, evidence, sourcePath } = snapshot;
  if (partial) {
    return { tone: "caution", title: "Partial", detail: `${count(leftOut?.count ?? 0, "path")} could not be read` };
  }
  const signs = sourcePath ? ["The whole folder was read"] : evidence.map((kind) => EVIDENCE.get(kind) ?? kind);
  return signs.length > 0
    ? { tone: "good", title: "Complete", detail: signs.join(" · ") }
    : { tone: "caution", title: "Not confirmed", detail: "Nothing showed that the sender had finished" };
}

export function describeReasons(reasons: string[]): string {
  const text = reasons.map((reason) => REASONS.get(reason) ?? reason).join(", ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function isPurged({ keep, reasons }: Schemas["Verdict"]): boolean {
  return !keep && reasons.includes("maxAge");
}

export function describeTrash({ trashFor = "P0D" }: Schemas["Retention"] = {}): string {
  return `A snapshot in the trash can be undeleted for ${describePeriod(trashFor)}, and is then deleted for good.`;
}
