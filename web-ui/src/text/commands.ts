import type { Snapshot } from "../api/types";
import { contentPath, snapshotsPath } from "../api/urls";

const AUTHORIZATION = '-H "Authorization: Bearer $TOKEN"';
const NEXT_LINE = " \\\n  ";

/** One word of a POSIX shell. */
export function shellQuote(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function uploadCommand(origin: string, job: string): string {
  const url = `${origin}${snapshotsPath(job)}?name=${encodeURIComponent(job)}.sql`;
  const dump = `pg_dump ${shellQuote(job)}`;
  return [`${dump} | curl --fail-with-body -T -`, AUTHORIZATION, shellQuote(url)].join(NEXT_LINE);
}

export function downloadCommand(origin: string, snapshot: Pick<Snapshot, "job" | "id" | "name">): string {
  const output = shellQuote(localFile(snapshot.name ?? `${snapshot.job}.tar`));
  return [`curl --fail -o ${output}`, AUTHORIZATION, shellQuote(origin + contentPath(snapshot))].join(NEXT_LINE);
}

// The uploader chose the name. A terminal acts on pasted control characters whatever the quoting, a leading dot
// could replace a shell's start-up file, and to curl "-" is standard output.
function localFile(name: string): string {
  return name.replace(/^[.-]|[\p{Cc}\p{Bidi_Control}/\\]/gu, "_");
}
