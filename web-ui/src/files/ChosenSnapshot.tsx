import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { hasStatus } from "../api/reply";
import type { Snapshot } from "../api/types";
import { links } from "../app/links";
import { useJob } from "../jobs/job";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { useSnapshot } from "./useSnapshot";

interface Props {
  /** The latest, if left out. */
  id?: string;
  children: (snapshot: Snapshot) => ReactNode;
}

export function ChosenSnapshot(props: Props) {
  const { latest } = useJob();
  if (latest || props.id) return <Existing {...props} />;
  return <Notice icon="folder" title="No files yet" text="They will be here after this job's first backup." />;
}

function Existing({ id, children }: Props) {
  const job = useJob().name;
  const snapshot = useSnapshot(job, id);
  if (snapshot.error && hasStatus(snapshot.error, 404)) {
    return (
      <Notice icon="clock" title="This snapshot is not there" text={snapshot.error.message}>
        <Button component={Link} to={links.job(job)} variant="default">
          Show the job's snapshots
        </Button>
      </Notice>
    );
  }
  return (
    <Loaded query={snapshot} noun="snapshot">
      {children}
    </Loaded>
  );
}
