import { expect, test } from "vitest";
import { addPeriod, describePeriod, joinPeriod, splitPeriod, UNITS } from "./periods";

test.each(UNITS)("a number of %ss comes back as it went", (unit) => {
  expect(splitPeriod(joinPeriod({ amount: 26, unit }), UNITS)).toEqual({ amount: 26, unit });
});

test.each(["P1Y6M", "PT0.5S", "P", "soon", "P1M"])("%s is not one number of days or minutes", (period) => {
  expect(splitPeriod(period, ["day", "minute"])).toBeUndefined();
});

test("a period is put in words, or left as it is", () => {
  expect(["P1Y6M", "pt1m", "P0D", "PT0.5S"].map(describePeriod)).toEqual([
    "1 year 6 months",
    "1 minute",
    "0 days",
    "PT0.5S",
  ]);
});

test("a month after 31 January is in February", () => {
  expect(addPeriod("2030-01-31T00:00:00Z", "P1MT12H")).toBe(Date.parse("2030-02-28T12:00:00Z"));
});
