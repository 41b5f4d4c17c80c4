import { Group, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { formatTime } from "../text/time";
import { Tag } from "../ui/Tag";
import { UserText } from "../ui/UserText";
import { TYPING_PAUSE_MS } from "./form";

const RUNS = 3;

export function NextRuns(props: { schedule: string; timeZone?: string }) {
  const [schedule] = useDebouncedValue(props.schedule, TYPING_PAUSE_MS);
  const [timeZone] = useDebouncedValue(props.timeZone, TYPING_PAUSE_MS);
  const query = { schedule, timeZone, limit: RUNS };
  const { data, error } = useQuery({
    queryKey: ["schedule-preview", query],
    queryFn: ({ signal }) => bodyOf(api.GET("/schedule-preview", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  return (
    <Group role="status" aria-label="Next runs" gap={6}>
      <Text size="sm" c={error ? "var(--coffer-bad)" : "dimmed"}>
        {error ? <UserText>{error.message}</UserText> : "Next, in your time zone:"}
      </Text>
      {data?.runs.map((run) => (
        <Tag key={run} icon="clock">
          <time dateTime={run}>{formatTime(run)}</time>
        </Tag>
      ))}
    </Group>
  );
}
