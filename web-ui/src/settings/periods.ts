export const UNITS = ["year", "month", "week", "day", "hour", "minute", "second"] as const;
export type Unit = (typeof UNITS)[number];

export interface Part {
  amount: number;
  unit: Unit;
}

const FORM = /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i;
const PATTERNS = { year: "PnY", month: "PnM", week: "PnW", day: "PnD", hour: "PTnH", minute: "PTnM", second: "PTnS" };
const SECONDS = { year: 0, month: 0, week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
const MONTHS: Partial<Record<Unit, number>> = { year: 12, month: 1 };

/** Of an ISO 8601 period in whole numbers; none for any other text. */
function partsOf(period: string): Part[] {
  const match = FORM.exec(period.trim());
  return UNITS.flatMap((unit, at) => (match?.[at + 1] ? [{ amount: Number(match[at + 1]), unit }] : []));
}

/** The period as one number of one of these units, if that is all it is. */
export function splitPeriod(period: string, units: readonly Unit[]): Part | undefined {
  const [part, ...others] = partsOf(period);
  return part && others.length === 0 && units.includes(part.unit) ? part : undefined;
}

export function joinPeriod({ amount, unit }: Part): string {
  return PATTERNS[unit].replace("n", String(amount));
}

export function describePeriod(period: string): string {
  const words = partsOf(period).map(({ amount, unit }) => `${amount} ${unit}${amount === 1 ? "" : "s"}`);
  return words.join(" ") || period;
}

/** In milliseconds, by the calendar of UTC. A day that the month lacks becomes its last, as on the server. */
export function addPeriod(time: string, period: string): number {
  const parts = partsOf(period);
  const months = parts.reduce((sum, { amount, unit }) => sum + amount * (MONTHS[unit] ?? 0), 0);
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months);
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return parts.reduce((sum, { amount, unit }) => sum + amount * SECONDS[unit] * 1000, date.getTime());
}
