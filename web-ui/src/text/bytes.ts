const UNITS = ["B", "kB", "MB", "GB", "TB", "PB"] as const;

/** Three significant digits, in powers of 1000. No line breaks before the unit. */
export function formatBytes(bytes: number, locale?: string): string {
  // Rounding comes first, so that 999,999 is 1 MB and not 1,000 kB.
  let value = Number(bytes.toPrecision(3));
  let unit: string = UNITS[0];
  for (const larger of UNITS.slice(1)) {
    if (value < 1000) break;
    value /= 1000;
    unit = larger;
  }
  return `${value.toLocaleString(locale)}\u00a0${unit}`;
}
