const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const relative = new Intl.RelativeTimeFormat("en");
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

const dayOfYear = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** In the browser's time zone. No line breaks before AM or PM. */
export function formatTime(time: string): string {
  return absolute.format(new Date(time)).replace(/ (?=[AP]M)/, "\u00a0");
}

export function formatAge(time: string, nowMs: number): string {
  const ageMs = nowMs - Date.parse(time);
  // Also covers a server whose clock is ahead of the browser's.
  if (ageMs < MINUTE_MS) return "just now";
  if (ageMs < HOUR_MS) return relative.format(-Math.floor(ageMs / MINUTE_MS), "minute");
  // Hours up to two days: for a nightly job, 25 and 47 are different news.
  if (ageMs < 2 * DAY_MS) return relative.format(-Math.floor(ageMs / HOUR_MS), "hour");
  return relative.format(-Math.floor(ageMs / DAY_MS), "day");
}

/** Like {@link formatAge}, for a time that may be ahead. */
export function formatUntil(time: string, nowMs: number): string {
  const aheadMs = Date.parse(time) - nowMs;
  if (aheadMs <= 0) return formatAge(time, nowMs);
  if (aheadMs < HOUR_MS) return relative.format(Math.ceil(aheadMs / MINUTE_MS), "minute");
  if (aheadMs < 2 * DAY_MS) return relative.format(Math.round(aheadMs / HOUR_MS), "hour");
  return relative.format(Math.round(aheadMs / DAY_MS), "day");
}

export function formatDay(time: string): string {
  return dayOfYear.format(new Date(time));
}

/** For the server's messages, which have times in UTC. */
export function withLocalTimes(text: string): string {
  return text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) =>
    Number.isNaN(Date.parse(time)) ? time : formatTime(time),
  );
}
