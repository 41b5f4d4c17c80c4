import type { Caller, Scope } from "../api/types";

const GRANTED_BY: Record<Scope, Scope[]> = {
  append: ["append", "admin"],
  monitor: ["monitor", "read", "admin"],
  read: ["read", "admin"],
  admin: ["admin"],
};

/** Decides only what to offer: the server enforces scopes. */
export function may(caller: Pick<Caller, "scopes">, scope: Scope): boolean {
  return GRANTED_BY[scope].some((granting) => caller.scopes.includes(granting));
}

/** A job name that the caller's patterns allow, for commands shown as examples. */
export function exampleJob(caller: Pick<Caller, "jobs">): string {
  return (caller.jobs[0] ?? "*").replaceAll("*", "shop");
}
