import { Stack } from "@mantine/core";
import { useJob } from "../jobs/job";
import { UploadExample } from "../jobs/UploadExample";
import { Section } from "../ui/Section";
import { Uploader } from "./Uploader";

export function UploadTab() {
  const { name } = useJob();
  return (
    <Stack>
      <Section title="From this browser">
        <Uploader job={name} />
      </Section>
      <Section title="From a script">
        <UploadExample job={name} />
      </Section>
    </Stack>
  );
}
