import { Outlet } from "react-router";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useJobQuery } from "./job";

export function JobLayout() {
  return (
    <Loaded query={useJobQuery()} noun="job">
      {(job) => (
        <Page title={job.name}>
          <Outlet context={job} />
        </Page>
      )}
    </Loaded>
  );
}
