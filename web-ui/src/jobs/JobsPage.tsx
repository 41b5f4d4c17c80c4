import { Stack, Title } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Job, Page } from "../api/types";
import { usePages } from "../api/usePages";
import { useCaller } from "../auth/caller";
import { exampleJob } from "../auth/scopes";
import { Notice } from "../ui/Notice";
import { PagedList } from "../ui/PagedList";
import { usePageTitle } from "../ui/usePageTitle";
import { JobTable } from "./JobTable";
import { UploadExample } from "./UploadExample";

export function JobsPage() {
  usePageTitle("Jobs");
  const caller = useCaller();
  const jobs = usePages(
    ["jobs"],
    (query, signal) => bodyOf(api.GET("/jobs", { params: { query }, signal })) as Promise<Page<Job>>,
  );
  return (
    <Stack>
      <Title order={1}>Jobs</Title>
      <PagedList
        pages={jobs}
        noun="jobs"
        empty={
          <Notice icon="upload" title="No backups yet" text="Send a first backup, and its job appears here.">
            <UploadExample job={exampleJob(caller)} />
          </Notice>
        }
      >
        {(items) => <JobTable jobs={items} />}
      </PagedList>
    </Stack>
  );
}
