import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { Schemas } from "../api/types";
import { count } from "../text/count";
import { Icon } from "../ui/Icon";
import { FindingList } from "./FindingList";

export function Headline({ status }: { status: Schemas["Status"] }) {
  const { ok, findingCount, findings, jobs } = status;
  const color = `var(--coffer-${!ok ? "bad" : findingCount ? "caution" : "good"})`;
  const things = `${count(findingCount, "thing")} ${findingCount === 1 ? "needs" : "need"}`;
  return (
    <Paper
      component="section"
      withBorder
      p={{ base: "md", sm: "lg" }}
      style={{ borderInlineStart: `4px solid ${color}` }}
    >
      <Stack>
        <Group wrap="nowrap" gap="sm" aria-live="polite">
          <Group c={color} flex="none">
            <Icon name={findingCount ? "alert" : "shield"} size={36} />
          </Group>
          <div>
            <Title order={1}>{!ok ? `${things} attention` : findingCount ? `${things} a look` : "All is well"}</Title>
            {ok && (
              <Text size="sm" c="dimmed">
                {jobs
                  ? `Nothing has failed and nothing is overdue in ${count(jobs, "job")}.`
                  : "There are no jobs yet."}
              </Text>
            )}
          </div>
        </Group>
        {findings.length > 0 && <FindingList findings={findings} />}
      </Stack>
    </Paper>
  );
}
