import { expect, test } from "vitest";
import type { Entry } from "../entries";
import { excess, totalSize } from "./selection";

const SNAPSHOT = { job: "shop", id: "4f2a" };
const paths = (count: number, name: string) => Array.from({ length: count }, (_, at) => `${name}${at}`);

test("a selection is bounded by its number of paths", () => {
  expect(excess(SNAPSHOT, paths(1000, "a"))).toBeUndefined();
  expect(excess(SNAPSHOT, paths(1001, "a"))).toContain("At most");
});

test("a selection is bounded by its address as it is sent", () => {
  expect(excess(SNAPSHOT, paths(100, "a".repeat(200)))).toBeUndefined();
  expect(excess(SNAPSHOT, paths(100, "é".repeat(200)))).toContain("too long");
});

test("a file in a selected folder counts once", () => {
  const sizes = Object.entries({ a: 100, "a/b/c": 10, ab: 1 });
  expect(totalSize(new Map(sizes.map(([path, size]) => [path, { path, size } as Entry])))).toBe(101);
});
