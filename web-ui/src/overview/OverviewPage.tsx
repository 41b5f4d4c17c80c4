import { Stack } from "@mantine/core";
import { Navigate } from "react-router";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { Loaded } from "../ui/Loaded";
import { usePageTitle } from "../ui/usePageTitle";
import { Growth } from "./Growth";
import { Headline } from "./Headline";
import { JobList } from "./JobList";
import { Running } from "./Running";
import { useStatus } from "./status";

export function OverviewPage() {
  usePageTitle("Overview");
  const status = useStatus();
  const seesAll = useMay("monitor", ALL_JOBS);
  const mayBegin = useMay("admin", ALL_JOBS);
  // What is cached may be from before the first backup.
  if (mayBegin && status.isFetchedAfterMount && status.data?.jobs === 0 && status.data.ok)
    return <Navigate to="/start" replace />;
  return (
    <Stack gap="lg">
      <Loaded query={status} noun="status">
        {(loaded) => <Headline status={loaded} />}
      </Loaded>
      <Running />
      <JobList />
      {seesAll && <Growth />}
    </Stack>
  );
}
