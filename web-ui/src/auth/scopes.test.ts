import { expect, test } from "vitest";
import type { Scope } from "../api/types";
import { exampleJob, may } from "./scopes";

const SCOPES: Scope[] = ["append", "monitor", "read", "admin"];

test.each<[Scope, Scope[]]>([
  ["append", ["append"]],
  ["monitor", ["monitor"]],
  ["read", ["monitor", "read"]],
  ["admin", SCOPES],
])("%s grants %j", (held, granted) => {
  expect(SCOPES.filter((scope) => may({ scopes: [held] }, scope))).toEqual(granted);
});

test.each([
  ["*", "shop"],
  ["db-*", "db-shop"],
  ["wiki", "wiki"],
])("the example job for %s is %s", (pattern, job) => {
  expect(exampleJob({ jobs: [pattern] })).toBe(job);
});
