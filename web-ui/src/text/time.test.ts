import { expect, test } from "vitest";
import { formatAge } from "./time";

test.each([
  ["2030-01-10T12:00:20Z", "just now"],
  ["2030-01-10T11:59:01Z", "just now"],
  ["2030-01-10T11:59:00Z", "1 minute ago"],
  ["2030-01-10T11:00:01Z", "59 minutes ago"],
  ["2030-01-08T12:00:01Z", "47 hours ago"],
  ["2030-01-08T12:00:00Z", "2 days ago"],
])("%s was %s", (time, age) => {
  expect(formatAge(time, Date.parse("2030-01-10T12:00:00Z"))).toBe(age);
});
