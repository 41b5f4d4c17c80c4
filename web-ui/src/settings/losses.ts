import type { Schemas } from "../api/types";
import { verdictsQuery } from "../snapshots/queries";
import { count } from "../text/count";
import { isPurged } from "../snapshots/wording";

const MAX_JUDGED = 10_000;

type Verdicts = Schemas["VerdictPage"];

export function previewQuery(job: string, rules: Schemas["Retention"]) {
  return verdictsQuery(job, MAX_JUDGED, rules);
}

export function mayLoseAny({ items, next }: Verdicts): boolean {
  return next !== undefined || items.some(({ keep }) => !keep);
}

export function describeLosses({ items, next }: Verdicts): string {
  const kept = items.filter(({ keep }) => keep).length;
  const purged = items.filter(isPurged).length;
  const trashed = items.length - kept - purged;
  const fates = [
    `${kept.toLocaleString()} will stay`,
    trashed > 0 && `${trashed.toLocaleString()} will go to the trash`,
    purged > 0 && `${purged.toLocaleString()} will be deleted for good`,
  ];
  const judged = `Of ${next ? "the newest " : ""}${count(items.length, "snapshot")}`;
  return `${judged}, ${new Intl.ListFormat("en-GB").format(fates.filter((fate) => fate !== false))}.`;
}
