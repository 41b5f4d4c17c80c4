import type { Schemas, Snapshot } from "../api/types";
import { addPeriod } from "../settings/periods";

/** From when a snapshot in the trash may be purged. */
export function expiryOf(
  { time, trashedAt = time }: Pick<Snapshot, "time" | "trashedAt">,
  { trashFor = "P0D", maxAge }: Schemas["Retention"] = {},
): string {
  const limit = maxAge === undefined ? Infinity : addPeriod(time, maxAge);
  return new Date(Math.min(addPeriod(trashedAt, trashFor), limit)).toISOString();
}
