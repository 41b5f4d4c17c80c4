import { Anchor, Button, Group, Loader, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import { RecoveryKit } from "../access/RecoveryKit";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { links } from "../app/links";
import { useStatus } from "../overview/status";
import { formatBytes } from "../text/bytes";
import { Page } from "../ui/Page";
import { Warning } from "../ui/Warning";
import { NameStep } from "./NameStep";
import { SendStep } from "./SendStep";
import { Step } from "./Step";

const POLL_MS = 5_000;

export function StartPage() {
  const [address, setAddress] = useSearchParams();
  const job = address.get("job");
  // Never in the address, so a reload forgets it.
  const [token, setToken] = useState<string>();
  const found = useQuery({
    queryKey: ["jobs", job],
    queryFn: ({ signal }) => bodyOf(api.GET("/jobs/{job}", { params: { path: { job: job ?? "" } }, signal })),
    enabled: job !== null,
    refetchInterval: ({ state }) => (state.data?.latest ? false : POLL_MS),
  });
  const first = found.data?.latest;
  const kitSaved = useStatus().data?.findings.every(({ code }) => code !== "recovery-kit") ?? false;

  return (
    <Stack maw={780} mx="auto">
      <Page title="Welcome to Coffer" lead="Three steps, and your first backup is safe.">
        <Step number={1} title="Name a job" done={job !== null && `The job is ${job}.`}>
          <NameStep
            onMade={(name, secret) => {
              setToken(secret);
              setAddress({ job: name });
            }}
          />
        </Step>
        <Step
          number={2}
          title="Send a backup"
          done={first && `It has arrived: ${formatBytes(first.size)}, encrypted and stored.`}
          keepOpen={token !== undefined}
        >
          {job !== null && (
            <>
              <SendStep job={job} token={token} />
              {found.error && <Warning title="Could not look for the backup" error={found.error} />}
              {!first && (
                <Group gap="xs" role="status">
                  <Loader size={16} aria-hidden />
                  <Text size="sm" c="dimmed">
                    Waiting for the first backup
                  </Text>
                </Group>
              )}
            </>
          )}
        </Step>
        <Step number={3} title="Save the recovery kit" done={first && kitSaved && "It is saved."}>
          {first && <RecoveryKit />}
        </Step>
        {job !== null && first && kitSaved && (
          <Group>
            <Button component={Link} to="/">
              Go to the overview
            </Button>
            <Anchor component={Link} to={links.settings(job)} size="sm">
              Choose how long to keep snapshots
            </Anchor>
          </Group>
        )}
      </Page>
    </Stack>
  );
}
