import { Outlet, useOutletContext, useParams } from "react-router";
import type { Scope } from "../api/types";
import { Notice } from "../ui/Notice";
import { useMay } from "./caller";
import { ALL_JOBS } from "./scopes";

/** Guards the routes under it: for the job in the address, for all jobs, or else for any. */
export function Needs({ scope, everywhere }: { scope: Scope; everywhere?: boolean }) {
  const { job } = useParams();
  const context = useOutletContext();
  if (useMay(scope, everywhere ? ALL_JOBS : job)) return <Outlet context={context} />;
  const reach = everywhere ? " for all jobs" : job === undefined ? "" : ` for the job ${job}`;
  return <Notice icon="lock" title="You may not see this page" text={`It needs the scope ${scope}${reach}.`} />;
}
