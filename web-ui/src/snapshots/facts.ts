import type { Schemas, Snapshot } from "../api/types";
import { formatTime } from "../text/time";
import { count } from "../text/count";
import { describeCompleteness } from "./wording";

/** What a row of the timeline has no room for, as titles and texts. */
export function factsOf(snapshot: Snapshot): [string, string][] {
  const { bytesVerified: read, databaseLoaded: loaded, hold, erasedAt } = snapshot;
  const facts = {
    Id: snapshot.id,
    "Made by": snapshot.createdBy,
    "Read from": snapshot.sourcePath,
    Size: `${count(snapshot.size, "byte")} in ${count(snapshot.files, "file")}`,
    "SHA-256": snapshot.sha256,
    Completeness: describeCompleteness(snapshot).detail,
    "Left out": snapshot.leftOut && describeNotes(snapshot.leftOut),
    Notices: snapshot.notices && describeNotes(snapshot.notices),
    "Read back": read ? `${read.ok ? "Whole" : "Damaged"} on ${formatTime(read.at)}` : "Not yet",
    Drill: loaded && describeDrill(loaded),
    Replicas: snapshot.copies?.join(", "),
    Hold: hold && lines(`By ${hold.by} on ${formatTime(hold.at)}`, hold.reason),
    "Last erase": erasedAt && formatTime(erasedAt),
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function describeNotes({ count, first }: Schemas["Notes"]): string {
  const unlisted = count - first.length;
  return lines(
    ...first.map(({ path, message }) => `${path}: ${message}`),
    unlisted > 0 && `${unlisted.toLocaleString()} not listed`,
  );
}

function describeDrill({ ok, at, by, reported, rows, detail }: Schemas["DatabaseLoaded"]): string {
  return lines(
    `${ok ? "Loaded" : "Did not load"} on ${formatTime(at)}, ${reported ? "as reported" : "started"} by ${by}`,
    rows !== undefined && count(rows, "row"),
    detail,
  );
}

function lines(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}
