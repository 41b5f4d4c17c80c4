import type { Job, Schemas } from "../api/types";

export type Settings = Schemas["JobSettings"];

type Tree = Record<string, unknown>;

const NOT_SETTINGS = ["id", "name", "createdAt", "effective", "declared", "secrets", "nextRuns", "latest"];

function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Includes any setting that the form has no field for, so that saving keeps it. */
export function ownSettings(job: Job): Settings {
  return Object.fromEntries(Object.entries(job).filter(([key]) => !NOT_SETTINGS.includes(key)));
}

/** A path is as in `retention.keepLast`. */
export function valueAt(tree: unknown, path: string): unknown {
  return path.split(".").reduce((inner, key) => (isTree(inner) ? inner[key] : undefined), tree);
}

/** `undefined` removes the setting, and a group that this leaves empty. */
export function withValue(tree: Tree, path: string, value: unknown): Tree {
  const [key = "", ...rest] = path.split(".");
  const { [key]: old, ...others } = tree;
  const fresh = rest.length ? withValue(isTree(old) ? old : {}, rest.join("."), value) : value;
  const empty = fresh === undefined || (isTree(fresh) && Object.keys(fresh).length === 0);
  return empty ? others : { ...others, [key]: fresh };
}

function leavesOf(tree: Tree): [string, unknown][] {
  return Object.entries(tree).flatMap(([key, value]): [string, unknown][] =>
    isTree(value) ? leavesOf(value).map(([path, leaf]) => [`${key}.${path}`, leaf]) : [[key, value]],
  );
}

export function areSame(one: Tree = {}, other: Tree = {}): boolean {
  const [first, second] = [one, other].map((tree) => leavesOf(tree).map((leaf) => JSON.stringify(leaf)));
  return first?.sort().join() === second?.sort().join();
}

/** The later wins, field by field. */
export function layered(...layers: Settings[]): Settings {
  return layers.flatMap(leavesOf).reduce<Tree>((tree, [path, value]) => withValue(tree, path, value), {});
}

/** What counts for the job without being set in it. */
export function inheritedBy(job: Job): Settings {
  return leavesOf(ownSettings(job)).reduce<Tree>((tree, [path]) => withValue(tree, path, undefined), job.effective);
}
