import { SimpleGrid } from "@mantine/core";
import { Section } from "../ui/Section";
import { Fields } from "./fields/Fields";
import { PeriodField } from "./fields/PeriodField";
import { NumberField } from "./fields/plain";
import { useForm } from "./form";
import { RetentionPreview } from "./RetentionPreview";

const COUNTS = ["Last", "Hourly", "Daily", "Weekly", "Monthly", "Yearly"];

export function RetentionSection() {
  const { job, effective } = useForm();
  return (
    <Section
      title="Retention"
      lead="A snapshot stays if any rule keeps it; with no rule, all stay. “Keep daily 7” keeps the newest of each of the last 7 days that have one."
    >
      <SimpleGrid cols={{ base: 2, xs: 3, md: 6 }}>
        {COUNTS.map((rule) => (
          <NumberField key={rule} path={`retention.keep${rule}`} label={`Keep ${rule.toLowerCase()}`} />
        ))}
      </SimpleGrid>
      <Fields>
        <PeriodField calendar path="retention.keepWithin" label="Keep all within" description="Of the newest one." />
        <PeriodField calendar path="retention.minAge" label="Minimum age" description="No rule drops a younger one." />
        <PeriodField calendar path="retention.trashFor" label="Time in the trash" description="To undelete one in." />
        <PeriodField
          calendar
          path="retention.maxAge"
          label="Age limit"
          description="Deletes for good, even the newest. Only a hold stops it."
          empty="None"
        />
      </Fields>
      {job?.latest && <RetentionPreview job={job.name} rules={effective.retention ?? {}} />}
    </Section>
  );
}
