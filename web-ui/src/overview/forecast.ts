import type { Schemas } from "../api/types";

export type Usage = Schemas["Usage"];

const DAY_MS = 86_400_000;
const WINDOW_MS = 30 * DAY_MS;
const MIN_SPAN_MS = 3 * DAY_MS;

/** By least squares over the last 30 days. Undefined until they span three. */
export function bytesPerDay(oldestFirst: Usage[]): number | undefined {
  const endMs = Date.parse(oldestFirst.at(-1)?.time ?? "");
  const points = oldestFirst
    .map(({ time, packBytes }) => ({ ms: Date.parse(time) - endMs, bytes: packBytes }))
    .filter(({ ms }) => -ms <= WINDOW_MS);
  if (-(points[0]?.ms ?? 0) < MIN_SPAN_MS) return undefined;
  const sum = (term: (point: (typeof points)[number]) => number) =>
    points.reduce((total, point) => total + term(point), 0);
  const meanMs = sum(({ ms }) => ms) / points.length;
  const meanBytes = sum(({ bytes }) => bytes) / points.length;
  return (DAY_MS * sum(({ ms, bytes }) => (ms - meanMs) * (bytes - meanBytes))) / sum(({ ms }) => (ms - meanMs) ** 2);
}

export function describeRoom(freeBytes: number, growth: number): string {
  const days = growth > 0 ? Math.floor(freeBytes / growth) : Infinity;
  if (days > 5 * 365) return "Lasts over 5 years at this rate";
  if (days > 90) return `Full in about ${Math.round(days / 30.4)} months`;
  return days < 2 ? "Full within two days" : `Full in about ${days} days`;
}
