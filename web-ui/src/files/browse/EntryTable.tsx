import { Button, Center, Checkbox, Paper, VisuallyHidden } from "@mantine/core";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import type { SnapshotRef } from "../../api/urls";
import type { Entry } from "../entries";
import { EntryCells } from "./EntryCells";
import classes from "./EntryTable.module.css";
import { useSelection } from "./selection";
import type { Entries } from "./useEntries";

const ROW_PX = 44;
const SPARE_ROWS = 15;
const LOAD_AHEAD_ROWS = 60;

/** Draws only the rows in view, and loads the next page as the end comes near. */
export function EntryTable(props: { snapshot: SnapshotRef; entries: Entry[]; listing: Entries }) {
  const { snapshot, entries } = props;
  const { hasNextPage, isFetching, isError, fetchNextPage } = props.listing;
  const selection = useSelection(snapshot.id);
  const lastTicked = useRef<number>(undefined);
  const [body, setBody] = useState<HTMLElement | null>(null);
  const rows = useWindowVirtualizer({
    count: entries.length,
    estimateSize: () => ROW_PX,
    overscan: SPARE_ROWS,
    scrollMargin: body ? body.getBoundingClientRect().top + scrollY : 0,
  }).getVirtualItems();
  const first = rows[0]?.index ?? 0;
  const end = first + rows.length;

  const wantsMore = hasNextPage && !isFetching && !isError && end + LOAD_AHEAD_ROWS > entries.length;
  useEffect(() => {
    if (wantsMore) void fetchNextPage();
  }, [wantsMore, fetchNextPage]);

  const tick = (at: number, ticked: boolean, extend: boolean) => {
    const from = extend ? (lastTicked.current ?? at) : at;
    selection.mark(entries.slice(Math.min(from, at), Math.max(from, at) + 1), ticked);
    lastTicked.current = at;
  };
  const isTicked = ({ path }: Entry) => selection.entries.has(path);
  const allTicked = !hasNextPage && entries.every(isTicked);

  return (
    <Paper withBorder className={classes.card}>
      <table className={classes.table} aria-label="Entries" aria-rowcount={hasNextPage ? -1 : entries.length + 1}>
        <thead>
          <tr aria-rowindex={1} style={{ height: ROW_PX }}>
            <th className={classes.tick}>
              <VisuallyHidden>Selected</VisuallyHidden>
              {/* With pages to come, "all" would silently mean some. */}
              {!hasNextPage && (
                <Checkbox
                  aria-label="Select all"
                  radius="sm"
                  checked={allTicked}
                  onChange={() => selection.mark(entries, !allTicked)}
                />
              )}
            </th>
            <th>Name</th>
            <th className={classes.size}>Size</th>
            <th className={classes.time}>Modified</th>
            <th className={classes.action}>
              <VisuallyHidden>Download</VisuallyHidden>
            </th>
          </tr>
        </thead>
        <tbody ref={setBody}>
          <tr aria-hidden style={{ height: first * ROW_PX }} />
          {entries.slice(first, end).map((entry, offset) => (
            <tr
              key={entry.name}
              aria-rowindex={first + offset + 2}
              data-ticked={isTicked(entry) || undefined}
              style={{ height: ROW_PX }}
            >
              <EntryCells
                snapshot={snapshot}
                entry={entry}
                ticked={isTicked(entry)}
                onTick={(extend) => tick(first + offset, !isTicked(entry), extend)}
              />
            </tr>
          ))}
          <tr aria-hidden style={{ height: (entries.length - end) * ROW_PX }} />
        </tbody>
      </table>
      {hasNextPage && (
        <Center p="xs">
          <Button variant="default" loading={isFetching} onClick={() => void fetchNextPage()}>
            Show more entries
          </Button>
        </Center>
      )}
    </Paper>
  );
}
