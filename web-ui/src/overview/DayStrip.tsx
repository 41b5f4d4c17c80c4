import { Group } from "@mantine/core";
import type { Schemas } from "../api/types";
import { count } from "../text/count";
import { formatDay } from "../text/time";
import classes from "./DayStrip.module.css";

type Day = Schemas["Day"];

const WORDS = {
  kept: "Snapshot kept",
  flawed: "Partial, or after a failure",
  lost: "Failed or damaged",
  none: "No snapshot",
};

function stateOf({ snapshots, partial, damaged, failed }: Day): keyof typeof WORDS {
  if (damaged > 0 || (failed && snapshots === 0)) return "lost";
  if (failed || partial > 0) return "flawed";
  return snapshots > 0 ? "kept" : "none";
}

function describe({ date, snapshots, partial, damaged, failed }: Day): string {
  const facts = [
    count(snapshots, "snapshot"),
    partial && `${partial} partial`,
    damaged && `${damaged} damaged`,
    failed && "a backup failed",
  ];
  return `${formatDay(`${date}T12:00`)}: ${facts.filter(Boolean).join(", ")}`;
}

export function DayStrip({ days }: { days: Day[] }) {
  const kept = days.filter(({ snapshots }) => snapshots > 0).length;
  const failed = days.filter((day) => day.failed).length;
  return (
    <div
      role="img"
      aria-label={`Snapshots of ${kept} of the last ${days.length} days, failures on ${failed}`}
      className={classes.strip}
    >
      {days.map((day) => (
        <span key={day.date} className={classes.day} data-state={stateOf(day)} title={describe(day)} />
      ))}
    </div>
  );
}

export function DayLegend() {
  return (
    <Group fz="xs" c="dimmed" gap="md" px={4} style={{ rowGap: 4 }}>
      {Object.entries(WORDS).map(([state, words]) => (
        <Group key={state} gap={6} h={14} align="end" lh="14px">
          <span className={classes.day} data-state={state} style={{ width: 7 }} />
          {words}
        </Group>
      ))}
    </Group>
  );
}
