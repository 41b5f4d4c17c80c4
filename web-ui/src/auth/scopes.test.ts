import { expect, test } from "vitest";
import type { Caller, Scope } from "../api/types";
import { ALL_JOBS, exampleJob, may } from "./scopes";

const SCOPES: Scope[] = ["append", "monitor", "read", "admin"];

test.each<[Scope, Scope[]]>([
  ["append", ["append"]],
  ["monitor", ["monitor"]],
  ["read", ["monitor", "read"]],
  ["admin", SCOPES],
])("%s grants %j", (held, granted) => {
  expect(SCOPES.filter((scope) => may({ grants: [{ scopes: [held], jobs: ["*"] }] }, scope))).toEqual(granted);
});

test("the scopes of one grant do not reach the jobs of another", () => {
  const grants: Caller["grants"] = [
    { scopes: ["monitor"], jobs: ["*"] },
    { scopes: ["admin"], jobs: ["db.*"] },
  ];
  expect(["db.eu", "db-eu", ALL_JOBS].map((job) => may({ grants }, "admin", job))).toEqual([true, false, false]);
  expect(may({ grants }, "monitor", ALL_JOBS)).toBe(true);
});

test.each([
  ["*", "shop"],
  ["db-*", "db-shop"],
  ["wiki", "wiki"],
])("the example job for %s is %s", (pattern, job) => {
  expect(exampleJob({ jobs: [pattern] })).toBe(job);
});
