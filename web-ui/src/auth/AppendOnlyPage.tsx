import { Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { UploadExample } from "../jobs/UploadExample";
import { Page } from "../ui/Page";
import { Section } from "../ui/Section";
import { Uploader } from "../upload/Uploader";
import { useCaller } from "./caller";
import { exampleJob, may } from "./scopes";

export function AppendOnlyPage() {
  const caller = useCaller();
  const [job, setJob] = useState(exampleJob(caller));
  const allowed = job !== "" && may(caller, "append", job);
  return (
    <Stack maw={780} mx="auto">
      <Page
        title="This token can only add backups"
        lead="To list or restore them, sign out and use a token with the read or admin scope."
      >
        <Section title="Send a backup">
          <TextInput
            label="Job"
            value={job}
            onChange={(event) => setJob(event.currentTarget.value.trim())}
            error={!allowed && `This token is for ${caller.jobs.join(", ")}.`}
          />
          {allowed && <Uploader job={job} />}
          {allowed && <UploadExample job={job} />}
        </Section>
      </Page>
    </Stack>
  );
}
