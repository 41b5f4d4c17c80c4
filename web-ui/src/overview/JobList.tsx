import { Anchor, Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { usePages } from "../api/usePages";
import { links } from "../app/links";
import { useCaller } from "../auth/caller";
import { exampleJob, may } from "../auth/scopes";
import { UploadExample } from "../jobs/UploadExample";
import { Age } from "../ui/Age";
import { DataTable, type Column } from "../ui/DataTable";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { PagedList } from "../ui/PagedList";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import { DayLegend, DayStrip } from "./DayStrip";
import { Deadline, JobTag } from "./JobState";
import { STRIP } from "./status";

const COLUMNS: Column<Schemas["JobStatus"]>[] = [
  {
    title: "Job",
    cell: (status) => (
      <Group gap="xs" style={{ rowGap: 2 }}>
        <Anchor component={Link} to={links.job(status.job)} fw={600}>
          <UserText>{status.job}</UserText>
        </Anchor>
        <JobTag status={status} />
      </Group>
    ),
  },
  { title: `Last ${STRIP.days} days`, cell: ({ days = [] }) => <DayStrip days={days} /> },
  {
    title: "Last success",
    cell: ({ lastSuccessAt }) =>
      lastSuccessAt ? (
        <Age time={lastSuccessAt} />
      ) : (
        <Text inherit c="dimmed">
          None yet
        </Text>
      ),
  },
  { title: "Next due", cell: ({ deadline }) => <Deadline time={deadline} /> },
  { title: "Size", kind: "figure", cell: ({ size }) => size !== undefined && <Size bytes={size} /> },
];

export function JobList() {
  const caller = useCaller();
  const [address, setAddress] = useSearchParams();
  const [typed, setTyped] = useState(address.get("job") ?? "");
  const [name] = useDebouncedValue(typed.trim(), 200);
  const jobs = usePages(["status", "jobs", name], (page, signal) =>
    bodyOf(api.GET("/status/jobs", { params: { query: { ...page, ...STRIP, name } }, signal })),
  );
  const filter = (text: string) => {
    setTyped(text);
    setAddress(text ? { job: text } : {}, { replace: true, preventScrollReset: true });
  };
  const empty = name ? (
    <Notice icon="search" title="No job has that name" text="To look for a file, use the search at the top." />
  ) : (
    <Notice icon="upload" title="No backups yet" text="Send a first backup, and its job appears here.">
      <UploadExample job={exampleJob(caller)} />
    </Notice>
  );
  return (
    <Stack component="section" aria-label="Jobs" gap="xs">
      <Group gap="xs" wrap="nowrap">
        <Title order={2} mr="auto">
          Jobs
        </Title>
        <TextInput
          type="search"
          aria-label="Filter jobs"
          placeholder="Filter jobs"
          miw={0}
          value={typed}
          onChange={(event) => filter(event.currentTarget.value)}
        />
        {may(caller, "admin") && (
          <Button component={Link} to="/new-job" flex="none" leftSection={<Icon name="plus" />}>
            New job
          </Button>
        )}
      </Group>
      <PagedList pages={jobs} noun="jobs" empty={empty}>
        {(items) => <DataTable rows={items} keyOf={({ job }) => job} columns={COLUMNS} />}
      </PagedList>
      {Boolean(jobs.data?.length) && <DayLegend />}
    </Stack>
  );
}
