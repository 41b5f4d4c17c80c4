import { expect, test } from "vitest";
import { bytesPerDay, describeRoom } from "./forecast";

const days = (sizes: number[]) =>
  sizes.map((packBytes, day) => ({
    time: new Date(Date.UTC(2030, 0, day + 1)).toISOString(),
    packBytes,
    contentBytes: 0,
  }));

test("growth is that of the last 30 days", () => {
  const sizes = Array.from({ length: 100 }, (_, day) => (day < 60 ? 0 : 1e6 + 500 * day));
  expect(bytesPerDay(days(sizes))).toBeCloseTo(500);
});

test("too few days give no forecast", () => {
  expect(bytesPerDay([])).toBeUndefined();
  expect(bytesPerDay(days([1, 2, 3]))).toBeUndefined();
});

test.each([
  [1000, 100, "Full in about 10 days"],
  [36_500, 100, "Full in about 12 months"],
  [50, 100, "Full within two days"],
  [1000, -5, "Lasts over 5 years at this rate"],
])("%d bytes free at %d a day", (free, growth, words) => {
  expect(describeRoom(free, growth)).toBe(words);
});
