import { Link, useLocation } from "react-router";
import type { Scope } from "../api/types";
import { links } from "../app/links";
import { useCaller } from "../auth/caller";
import { may } from "../auth/scopes";
import classes from "./JobTabs.module.css";

/** The first path is where the tab leads. */
const TABS: { label: string; paths: [string, ...string[]]; needs: Scope }[] = [
  { label: "Snapshots", paths: [""], needs: "monitor" },
  { label: "Files", paths: ["/files", "/file"], needs: "read" },
  { label: "Changes", paths: ["/changes"], needs: "read" },
  { label: "Tasks", paths: ["/tasks"], needs: "monitor" },
  { label: "Upload", paths: ["/upload"], needs: "append" },
  { label: "Trash", paths: ["/trash"], needs: "monitor" },
  { label: "Settings", paths: ["/settings"], needs: "admin" },
];

export function JobTabs({ job }: { job: string }) {
  const caller = useCaller();
  const here = useLocation().pathname.slice(links.job(job).length).replace(/\/$/, "");
  return (
    <nav aria-label="Job" className={classes.tabs}>
      {TABS.filter(({ needs }) => may(caller, needs, job)).map(({ label, paths }) => (
        <Link key={label} to={links.job(job) + paths[0]} aria-current={paths.includes(here) ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
