import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";
import classes from "./Tag.module.css";

export type Tone = "good" | "caution" | "bad" | "busy" | "plain";

/** A short state. Its words say what its colour does. */
export function Tag({ tone = "plain", icon, children }: { tone?: Tone; icon?: IconName; children: ReactNode }) {
  return (
    <span className={classes.tag} style={{ color: `var(--coffer-${tone})` }}>
      {icon && <Icon name={icon} size={13} />}
      {children}
    </span>
  );
}
