import { Group, Loader, Stack, Text } from "@mantine/core";
import { api } from "../../api/client";
import { bodyOf } from "../../api/reply";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import type { Version } from "../entries";
import { MoreButton } from "../MoreButton";
import { useScan } from "../useScan";
import { Match, type Versions } from "./Match";

export function Results({ name, job }: { name: string; job?: string }) {
  const scan = useScan(["content", "search", { job, name }], (page, signal) => {
    const query = { name, ...page };
    return bodyOf(
      job
        ? api.GET("/jobs/{job}/search", { params: { path: { job }, query }, signal })
        : api.GET("/search", { params: { query }, signal }),
    );
  });
  const progress = scan.busy
    ? ` so far. Still searching, in step ${scan.pages.length + 1}…`
    : scan.unfinished && " so far. Not all snapshots were searched yet.";
  return (
    <Loaded query={scan} noun="results">
      {(versions) => {
        const matches = byPath(versions);
        if (matches.size === 0 && !scan.unfinished) {
          return (
            <Notice
              icon="search"
              title="No file has that name"
              text="Try a shorter part of it. The text inside files, and snapshots in the trash, are not searched."
            />
          );
        }
        return (
          <Stack gap="sm">
            <Group gap="xs" wrap="nowrap">
              {scan.busy && <Loader size="xs" />}
              <Text size="sm" role="status">
                {matches.size.toLocaleString()} found
                {progress || ". Each version is dated by the last backup that has it."}
              </Text>
            </Group>
            {[...matches].map(([key, found]) => (
              <Match key={key} versions={found} />
            ))}
            <MoreButton scan={scan}>Search on</MoreButton>
          </Stack>
        );
      }}
    </Loaded>
  );
}

function byPath(versions: Version[]): Map<string, Versions> {
  const matches = new Map<string, Versions>();
  for (const version of versions) {
    const key = `${version.job}/${version.entry.path}`;
    const known = matches.get(key);
    if (known) known.push(version);
    else matches.set(key, [version]);
  }
  return matches;
}
