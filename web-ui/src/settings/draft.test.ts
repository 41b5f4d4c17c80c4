import { expect, test } from "vitest";
import type { Job } from "../api/types";
import { areSame, inheritedBy, layered, ownSettings, withValue } from "./draft";

const job: Job = {
  id: "1",
  name: "shop",
  createdAt: "2030-01-01T00:00:00Z",
  declared: false,
  secrets: [],
  nextRuns: [],
  retention: { keepLast: 3 },
  effective: { timeZone: "UTC", retention: { keepLast: 3, keepDaily: 7 } },
};

test("a job's own settings are told from those that it inherits", () => {
  expect(ownSettings(job)).toEqual({ retention: { keepLast: 3 } });
  expect(inheritedBy(job)).toEqual({ timeZone: "UTC", retention: { keepDaily: 7 } });
  expect(layered(inheritedBy(job), ownSettings(job))).toEqual(job.effective);
});

test("a group goes with its last setting", () => {
  expect(withValue({ paused: true, retry: { retries: 1 } }, "retry.retries", undefined)).toEqual({ paused: true });
});

test.each([0, false, null, []])("%j is a value", (value) => {
  expect(withValue({}, "group.key", value)).toEqual({ group: { key: value } });
});

test("the order of settings is no change, and that of a list is", () => {
  expect(areSame({ a: 1, b: { c: 2 } }, { b: { c: 2 }, a: 1 })).toBe(true);
  expect(areSame({ excludes: ["*", "!a"] }, { excludes: ["!a", "*"] })).toBe(false);
});
