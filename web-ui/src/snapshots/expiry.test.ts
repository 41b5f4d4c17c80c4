import { expect, test } from "vitest";
import { expiryOf } from "./expiry";

const snapshot = { time: "2030-01-01T00:00:00Z", trashedAt: "2030-01-30T00:00:00Z" };

test("the time in the trash counts from the deletion", () => {
  expect(expiryOf(snapshot, { trashFor: "P7D", maxAge: "P1Y" })).toBe("2030-02-06T00:00:00.000Z");
});

test("the age limit cuts it short", () => {
  expect(expiryOf(snapshot, { trashFor: "P7D", maxAge: "P1M" })).toBe("2030-02-01T00:00:00.000Z");
});
