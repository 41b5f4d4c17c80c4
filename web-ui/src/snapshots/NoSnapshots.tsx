import { Button } from "@mantine/core";
import { Link } from "react-router";
import type { Job } from "../api/types";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { UploadExample } from "../jobs/UploadExample";
import { formatTime } from "../text/time";
import { Notice } from "../ui/Notice";

const TITLE = "No snapshots yet";

export function NoSnapshots({ job }: { job: Job }) {
  const mayUpload = useMay("append", job.name);
  if (job.effective.source) {
    const [next] = job.nextRuns;
    const text = next ? `The next run is on ${formatTime(next)}.` : "No run is scheduled. It runs when it is started.";
    return <Notice icon="clock" title={TITLE} text={text} />;
  }
  return (
    <Notice icon="upload" title={TITLE} text="Send a backup to this job, and it appears here.">
      <UploadExample job={job.name} />
      {mayUpload && (
        <Button component={Link} to={links.upload(job.name)} variant="default" mt="xs">
          Upload from this browser
        </Button>
      )}
    </Notice>
  );
}
