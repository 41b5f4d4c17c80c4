import type { Caller, Scope } from "../api/types";

const GRANTED_BY: Record<Scope, Scope[]> = {
  append: ["append", "admin"],
  monitor: ["monitor", "read", "admin"],
  read: ["read", "admin"],
  admin: ["admin"],
};

/** In place of a job's name. */
export const ALL_JOBS = "*";

/** For one job, for {@link ALL_JOBS}, or with none given for any. It decides only what to offer: the server enforces. */
export function may(caller: Pick<Caller, "grants">, scope: Scope, job?: string): boolean {
  return caller.grants.some(
    ({ scopes, jobs }) =>
      GRANTED_BY[scope].some((granting) => scopes.includes(granting)) &&
      (job === undefined || jobs.some((pattern) => covers(pattern, job))),
  );
}

export function covers(pattern: string, job: string): boolean {
  if (job === ALL_JOBS) return pattern === ALL_JOBS;
  return new RegExp(`^${pattern.replaceAll(".", "\\.").replaceAll("*", ".*")}$`).test(job);
}

/** A job name that the caller's patterns allow, for commands shown as examples. */
export function exampleJob(caller: Pick<Caller, "jobs">): string {
  return (caller.jobs[0] ?? ALL_JOBS).replaceAll("*", "shop");
}
