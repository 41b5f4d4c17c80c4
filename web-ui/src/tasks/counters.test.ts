import { expect, test } from "vitest";
import { countersOf, percentOf } from "./counters";

test("counters are put in words, with unknown ones last and zeros left out", () => {
  const progress = { copiedSnapshots: 2, copiedBytes: 3000, files: 7, skipped: 0 };
  expect(countersOf({ type: "replicate", progress })).toEqual([
    ["Files", "7"],
    ["Copied snapshots", "2"],
    ["Copied", "3\u00a0kB"],
  ]);
});

test("a reclaim tells that it freed nothing", () => {
  expect(countersOf({ type: "reclaim", progress: { freedBytes: 0 } })).toEqual([["Freed", "0\u00a0B"]]);
});

test("only a task with a total has a percentage", () => {
  expect(percentOf({ progress: { bytes: 999, totalBytes: 1000 } })).toBe(99);
  expect(percentOf({ progress: { bytes: 5, totalBytes: 0 } })).toBeUndefined();
});
