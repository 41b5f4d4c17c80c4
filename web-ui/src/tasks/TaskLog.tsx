import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas, Task } from "../api/types";
import { formatTime } from "../text/time";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { UserText } from "../ui/UserText";
import { isUnfinished, POLL_MS } from "./task";
import classes from "./TaskLog.module.css";

const AT_END_PX = 8;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function TaskLog({ task }: { task: Task }) {
  const { id } = task;
  const unfinished = isUnfinished(task);
  const log = useQuery<Schemas["TaskLog"]>({
    // The key changes at the end, which fetches the last lines.
    queryKey: ["task-log", id, unfinished],
    queryFn: ({ signal }) => bodyOf(api.GET("/tasks/{id}/log", { params: { path: { id } }, signal })),
    refetchInterval: unfinished && POLL_MS,
    placeholderData: (earlier, query) => (query?.queryKey[1] === id ? earlier : undefined),
  });
  return (
    <Section title="Log">
      <Loaded query={log} noun="log">
        {({ lines }) =>
          lines.length > 0 ? (
            <LogLines lines={lines} />
          ) : (
            <Text size="sm" c="dimmed">
              {unfinished ? "Nothing is logged yet." : "Nothing was logged."}
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}

/** Stays at the end as lines come, unless the reader has scrolled away from it. */
function LogLines({ lines }: { lines: Schemas["LogLine"][] }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [lines]);
  return (
    <div
      ref={box}
      role="log"
      aria-label="Log lines"
      tabIndex={0}
      className={classes.log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < AT_END_PX;
      }}
    >
      {lines.map(({ time, text }, at) => (
        <div key={at}>
          <time dateTime={time} title={formatTime(time)}>
            {clock.format(new Date(time))}
          </time>
          <UserText>{text}</UserText>
        </div>
      ))}
    </div>
  );
}
