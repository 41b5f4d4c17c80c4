import { expect, test } from "vitest";
import { describeLosses, mayLoseAny } from "./losses";

const verdict = (keep: boolean, reason: string) => ({ snapshot: "", time: "", keep, reasons: [reason] });
const kept = verdict(true, "newest");

test("what is purged is counted apart from what can be undeleted", () => {
  const items = [kept, verdict(false, "surplus"), verdict(false, "partial"), verdict(false, "maxAge")];
  expect(describeLosses({ items })).toBe(
    "Of 4 snapshots, 1 will stay, 2 will go to the trash and 1 will be deleted for good.",
  );
});

test("snapshots that were not judged may be lost", () => {
  expect(mayLoseAny({ items: [kept] })).toBe(false);
  expect(mayLoseAny({ items: [kept], next: "more" })).toBe(true);
});
