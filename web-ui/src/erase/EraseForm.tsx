import { Button, Checkbox, Code, Group, Radio, Stack, Textarea } from "@mantine/core";
import { useState } from "react";
import { useAction } from "../api/useAction";
import { JobSelect } from "../tasks/JobSelect";
import { Section } from "../ui/Section";
import { Warning } from "../ui/Warning";
import { literalLine, pathsOf } from "./paths";
import { Preview } from "./Preview";
import { startErase, type EraseRequest } from "./request";

export function EraseForm(given: { job: string | undefined; paths: string[] }) {
  const [allJobs, setAllJobs] = useState(false);
  const [job, setJob] = useState(given.job);
  const [lines, setLines] = useState(given.paths.map(literalLine).join("\n"));
  const [exclude, setExclude] = useState(false);
  const preview = useAction((request: EraseRequest) => startErase(request, true));

  const request = { job: allJobs ? undefined : job, paths: pathsOf(lines), exclude };
  // With no job chosen, the request would be one for all jobs.
  const isComplete = (allJobs || Boolean(job)) && request.paths.length > 0;
  const isPreviewed = isComplete && JSON.stringify(preview.variables) === JSON.stringify(request);
  const task = isPreviewed ? preview.data : undefined;

  return (
    <>
      <Section title="What to erase" lead="You see a preview first, and nothing goes until you confirm it.">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            preview.mutate(request);
          }}
        >
          <Stack maw={680}>
            <Radio.Group label="From" value={allJobs ? "all" : "one"} onChange={(value) => setAllJobs(value === "all")}>
              <Group mt={4}>
                <Radio value="one" label="One job" />
                <Radio value="all" label="All jobs" />
              </Group>
            </Radio.Group>
            {!allJobs && (
              <JobSelect
                required
                placeholder="Choose a job"
                value={job}
                onChange={(name) => setJob(name ?? undefined)}
              />
            )}
            <Textarea
              label="Paths"
              description={
                <>
                  One a line, from the top of the snapshot. <Code>home/alice</Code> takes a file, or a folder with all
                  in it. <Code>**/*.key</Code> takes matching names in any folder. A backslash makes * or ? plain.
                </>
              }
              required
              autosize
              minRows={3}
              maxRows={12}
              spellCheck={false}
              autoCapitalize="off"
              value={lines}
              onChange={(event) => setLines(event.target.value)}
            />
            <Checkbox
              label="Leave these paths out of later backups too"
              checked={exclude}
              onChange={(event) => setExclude(event.target.checked)}
            />
            {isPreviewed && preview.error && <Warning title="Could not preview that" error={preview.error} />}
            <Group>
              <Button
                type="submit"
                variant={task ? "default" : "filled"}
                disabled={!isComplete}
                loading={preview.isPending}
              >
                Preview
              </Button>
            </Group>
          </Stack>
        </form>
      </Section>
      {task && <Preview id={task.id} request={request} />}
    </>
  );
}
