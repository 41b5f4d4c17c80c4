import { Button, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Section } from "../ui/Section";
import { BytesField } from "./fields/BytesField";
import { Fields } from "./fields/Fields";
import { PeriodField } from "./fields/PeriodField";
import { NumberField, SwitchField, TextField } from "./fields/plain";
import { ScheduleField } from "./fields/ScheduleField";
import { ForGlobalAdmin } from "./ForGlobalAdmin";

export function MoreSection() {
  const [opened, { toggle }] = useDisclosure();
  return (
    <Section
      title="More settings"
      lead="Restore drills, retries, alerts, hooks and quota."
      actions={
        <Button variant="default" aria-expanded={opened} onClick={toggle}>
          {opened ? "Hide" : "Show"}
        </Button>
      }
    >
      {opened && <MoreFields />}
    </Section>
  );
}

function MoreFields() {
  return (
    <>
      <Heading>Restore drills</Heading>
      <Fields>
        <ScheduleField path="drill.schedule" label="Drill the latest snapshot" />
        <SwitchField path="drill.load" label="Also load a dump into a scratch database" />
      </Fields>
      <Heading>Runs</Heading>
      <Fields>
        <PeriodField path="timeout" label="Time limit" description="For a backup or a drill." />
        <NumberField path="retry.retries" label="Retries" description="Of a scheduled run that fails. Up to 10." />
        <PeriodField path="retry.backoff" label="Wait before a retry" description="Doubled each time." />
        <SwitchField path="catchUp" label="Make up for a missed run" />
        <SwitchField path="deltas" label="Store changed data as its difference from earlier data" />
      </Fields>
      <Heading>Alerts</Heading>
      <Fields>
        <PeriodField path="grace" label="Grace" description="How late a scheduled backup may be." />
        <NumberField path="shrinkPercent" label="Shrinkage, in percent" description="More is flagged. 100 never is." />
      </Fields>
      <Heading>Hooks and quota</Heading>
      <ForGlobalAdmin what="these">
        <Fields>
          <TextField path="hooks.before" label="Command before a run" description="Named in the configuration." />
          <TextField path="hooks.after" label="Command after a run" description="It runs whatever happened." />
        </Fields>
        <Fields>
          <BytesField path="quota.maxSnapshotBytes" label="Largest snapshot" empty="No limit" />
          <BytesField path="quota.maxBytes" label="Total size" description="Before deduplication." empty="No limit" />
          <NumberField path="quota.maxSnapshots" label="Most snapshots" empty="No limit" />
        </Fields>
      </ForGlobalAdmin>
    </>
  );
}

function Heading({ children }: { children: string }) {
  return (
    <Title order={3} size="h5" mt="xs">
      {children}
    </Title>
  );
}
