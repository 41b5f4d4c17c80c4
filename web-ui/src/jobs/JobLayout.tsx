import { Anchor, Box, Button, Paper, SimpleGrid, Stack } from "@mantine/core";
import { Link, Outlet, useMatch } from "react-router";
import { hasStatus } from "../api/reply";
import type { Job } from "../api/types";
import { useMay } from "../auth/caller";
import { DayStrip } from "../overview/DayStrip";
import { FindingList } from "../overview/FindingList";
import { Deadline } from "../overview/JobState";
import { Running } from "../overview/Running";
import { STRIP, useJobStatus } from "../overview/status";
import { useStartTask } from "../tasks/useStartTask";
import { formatUntil } from "../text/time";
import { Age } from "../ui/Age";
import { Figure } from "../ui/Figure";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { useNow } from "../ui/useNow";
import { UserText } from "../ui/UserText";
import { useJobQuery } from "./job";
import { JobTabs } from "./JobTabs";

export function JobLayout() {
  const query = useJobQuery();
  const onFirstTab = useMatch("/jobs/:job") !== null;
  if (hasStatus(query.error, 404)) {
    return (
      <Notice icon="search" title="There is no such job" text="It may have been deleted, or the address is mistyped.">
        <Anchor component={Link} to="/">
          Show all jobs
        </Anchor>
      </Notice>
    );
  }
  return (
    <Loaded query={query} noun="job">
      {(job) => (
        <Page
          key={job.name}
          title={job.name}
          lead={job.description && <UserText>{job.description}</UserText>}
          actions={<RunNow job={job} />}
        >
          <JobTabs job={job.name} />
          {onFirstTab && <Summary job={job} />}
          {onFirstTab && <Running job={job.name} />}
          <Outlet context={job} />
        </Page>
      )}
    </Loaded>
  );
}

function RunNow({ job }: { job: Job }) {
  const start = useStartTask("The backup did not start");
  if (!useMay("admin", job.name) || !job.source) return null;
  return (
    <Button
      variant="default"
      leftSection={<Icon name="play" />}
      loading={start.isPending}
      onClick={() => start.mutate({ type: "backup", job: job.name })}
    >
      Run now
    </Button>
  );
}

function Summary({ job }: { job: Job }) {
  const nowMs = useNow();
  const [nextRun] = job.nextRuns;
  return (
    <Loaded query={useJobStatus(job.name)} noun="job's status">
      {({ lastSuccessAt, deadline, days = [], findings }) => (
        <Paper component="section" aria-label="Status" withBorder p={{ base: "md", sm: "lg" }}>
          <Stack>
            <SimpleGrid cols={{ base: 1, xs: 2 }}>
              <SimpleGrid cols={2}>
                <Figure label="Last success">{lastSuccessAt ? <Age time={lastSuccessAt} /> : "None yet"}</Figure>
                <Figure
                  label="Next due"
                  note={job.effective.paused ? "The job is paused" : nextRun && `Runs ${formatUntil(nextRun, nowMs)}`}
                >
                  <Deadline time={deadline} />
                </Figure>
              </SimpleGrid>
              <Figure label={`Last ${STRIP.days} days`}>
                <Box mt={6}>
                  <DayStrip days={days} />
                </Box>
              </Figure>
            </SimpleGrid>
            {findings.length > 0 && <FindingList findings={findings} />}
          </Stack>
        </Paper>
      )}
    </Loaded>
  );
}
