import { Autocomplete } from "@mantine/core";
import { Section } from "../ui/Section";
import { Fields } from "./fields/Fields";
import { look } from "./fields/look";
import { PeriodField } from "./fields/PeriodField";
import { SwitchField } from "./fields/plain";
import { ScheduleField } from "./fields/ScheduleField";
import { useForm, useSetting } from "./form";
import { NextRuns } from "./NextRuns";

const SUGGESTIONS = 8;
const ZONES = [
  ...new Set([new Intl.DateTimeFormat().resolvedOptions().timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")]),
];

export function ScheduleSection() {
  const { source, schedule, timeZone, paused } = useForm().effective;
  const zone = useSetting<string>("timeZone");
  return (
    <Section
      title="Schedule"
      lead={source ? "When Coffer backs the source up." : "When uploads are due. A missing one makes the job overdue."}
    >
      <Fields>
        <ScheduleField path="schedule" label="How often" />
        <Autocomplete
          {...look(zone.readOnly)}
          label="Time zone"
          description="Also for retention's days and weeks."
          data={ZONES}
          limit={SUGGESTIONS}
          placeholder={zone.inherited}
          value={zone.value ?? ""}
          onChange={(typed) => zone.set(typed || undefined)}
        />
      </Fields>
      {schedule && !paused && <NextRuns schedule={schedule} timeZone={timeZone} />}
      <Fields>
        <PeriodField
          path="expectEvery"
          label="Overdue after"
          description="Since the latest snapshot."
          empty={schedule ? "A missed run" : "Never"}
        />
        <SwitchField
          path="paused"
          label="Paused"
          description="No scheduled runs and no deadline. Uploads still work."
        />
      </Fields>
    </Section>
  );
}
