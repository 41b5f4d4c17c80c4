import type { ReactNode } from "react";
import classes from "./Fields.module.css";

/** As many columns as fit, up to three. Fields of several lines take a whole row. */
export function Fields({ children }: { children: ReactNode }) {
  return <div className={classes.fields}>{children}</div>;
}
