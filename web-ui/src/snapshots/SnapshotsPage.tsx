import { Anchor, Stack, Text, Title } from "@mantine/core";
import { Link, useParams } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { usePages } from "../api/usePages";
import { useCaller } from "../auth/caller";
import { may } from "../auth/scopes";
import { UploadExample } from "../jobs/UploadExample";
import { Notice } from "../ui/Notice";
import { PagedList } from "../ui/PagedList";
import { usePageTitle } from "../ui/usePageTitle";
import { UserText } from "../ui/UserText";
import { SnapshotTable } from "./SnapshotTable";

export function SnapshotsPage() {
  const { job = "" } = useParams();
  usePageTitle(job);
  const downloadable = may(useCaller(), "read");
  const snapshots = usePages(["jobs", job, "snapshots"], (query, signal) =>
    bodyOf(api.GET("/jobs/{job}/snapshots", { params: { path: { job }, query }, signal })),
  );
  return (
    <Stack>
      <div>
        <Anchor component={Link} to="/jobs" size="sm">
          <span aria-hidden>← </span>All jobs
        </Anchor>
        <Title order={1}>
          <UserText>{job}</UserText>
        </Title>
        {!downloadable && (
          <Text size="sm" c="dimmed">
            To download, sign in with a token that has the read or admin scope.
          </Text>
        )}
      </div>
      <PagedList
        pages={snapshots}
        noun="snapshots"
        empty={
          <Notice icon="upload" title="No snapshots yet" text="Send a backup to this job, and it appears here.">
            <UploadExample job={job} />
          </Notice>
        }
      >
        {(items) => <SnapshotTable snapshots={items} downloadable={downloadable} />}
      </PagedList>
    </Stack>
  );
}
