import { Anchor, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { links } from "../app/links";
import { count } from "../text/count";
import { UserText } from "../ui/UserText";
import { Lines } from "./Lines";

const ID_CHARS = 8;

export function describePlaces({ paths, snapshots }: Schemas["Places"]): string {
  return `${count(paths, "path")} in ${count(snapshots, "snapshot")}`;
}

/** Paths in snapshots. A place may be a file or a folder, so its link leads to the folder that has it. */
export function Places({ places, linked }: { places: Schemas["Places"]; linked: boolean }) {
  const lines = places.first.map(({ job, snapshot, path }) => {
    const name = <UserText name>{path || "The whole snapshot"}</UserText>;
    const folder = links.folder(job, { snapshot, path: path.split("/").slice(0, -1).join("/") });
    return (
      <Group justify="space-between" gap="0 1rem">
        {linked ? (
          <Anchor component={Link} to={folder} inherit>
            {name}
          </Anchor>
        ) : (
          name
        )}
        <Text inherit c="dimmed">
          <UserText>{job}</UserText> · snapshot {snapshot.slice(0, ID_CHARS)}
        </Text>
      </Group>
    );
  });
  return (
    <Stack gap={6}>
      <Text size="sm">{describePlaces(places)}</Text>
      <Lines label={describePlaces(places)} count={places.paths} lines={lines} />
    </Stack>
  );
}
