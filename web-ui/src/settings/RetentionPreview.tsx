import { Paper, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Schemas } from "../api/types";
import { Fate } from "../snapshots/Fate";
import { formatTime } from "../text/time";
import { UserText } from "../ui/UserText";
import { TYPING_PAUSE_MS } from "./form";
import { describeLosses, previewQuery } from "./losses";
import classes from "./RetentionPreview.module.css";

const MAX_LISTED = 200;

export function RetentionPreview({ job, rules }: { job: string; rules: Schemas["Retention"] }) {
  // As text, because the object is new at each render.
  const [settled] = useDebouncedValue(JSON.stringify(rules), TYPING_PAUSE_MS);
  const { data, error } = useQuery({
    ...previewQuery(job, JSON.parse(settled) as Schemas["Retention"]),
    placeholderData: keepPreviousData,
  });
  return (
    <Stack gap={6}>
      <Text role="status" size="sm" fw={600} c={error ? "var(--coffer-bad)" : undefined}>
        {error ? <UserText>{error.message}</UserText> : data ? describeLosses(data) : "Trying the rules…"}
      </Text>
      {data && (
        <Paper component="ul" withBorder aria-label="Retention preview" tabIndex={0} className={classes.list}>
          {data.items.slice(0, MAX_LISTED).map((verdict) => (
            <li key={verdict.snapshot}>
              <time dateTime={verdict.time}>{formatTime(verdict.time)}</time>
              <Fate verdict={verdict} />
            </li>
          ))}
          {data.items.length > MAX_LISTED && <li>Only the newest {MAX_LISTED} are listed.</li>}
        </Paper>
      )}
    </Stack>
  );
}
