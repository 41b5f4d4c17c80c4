import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Lines.module.css";

/** The first of `count` things, in a box that scrolls. */
export function Lines({ label, count, lines }: { label: string; count: number; lines: ReactNode[] }) {
  if (lines.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {count.toLocaleString()} in all. Seeing them needs the scope read.
      </Text>
    );
  }
  return (
    <>
      <ul className={classes.lines} aria-label={label} tabIndex={0}>
        {lines.map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ul>
      {count > lines.length && (
        <Text size="sm" c="dimmed">
          These are {lines.length.toLocaleString()} of {count.toLocaleString()}.
        </Text>
      )}
    </>
  );
}
