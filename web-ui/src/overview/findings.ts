import type { Schemas } from "../api/types";

export type Finding = Schemas["Finding"];

// The spec leaves the set open.
const TITLES = new Map([
  ["failed", "Backup failed"],
  ["overdue", "Overdue"],
  ["shrunk", "Much smaller than usual"],
  ["retention-paused", "Retention is paused"],
  ["drill-failed", "Drill failed"],
  ["snapshot-damaged", "A snapshot is damaged"],
  ["partial", "Partial backup"],
  ["recovery-kit", "The recovery kit is not saved"],
  ["damage", "The store is damaged"],
  ["unconfirmed", "The repository is not confirmed"],
  ["indexing", "The index is being rebuilt"],
]);

const PLACES = new Map([
  ["recovery-kit", "/keys"],
  ["passphrase-locked", "/keys"],
  ["erase-unfinished", "/tasks?type=erase"],
  ["channel-failing", "/channels"],
]);

export function titleOf({ code }: Pick<Finding, "code">): string {
  return TITLES.get(code) ?? code.charAt(0).toUpperCase() + code.slice(1).replaceAll("-", " ");
}

/** Where a finding of the server is dealt with. */
export function placeOf({ code }: Pick<Finding, "code">): string {
  return PLACES.get(code) ?? "/storage";
}

/** The server words its remedies for programs. The console has a button for each of those. */
export function detailOf({ detail }: Pick<Finding, "detail">): string {
  const sentences = detail.split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((sentence) => !/(GET|POST) \/api\//.test(sentence)).join(" ") || detail;
}
