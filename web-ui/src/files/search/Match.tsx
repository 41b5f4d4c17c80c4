import { Anchor, Button, Group, Paper, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link } from "react-router";
import { Tag } from "../../ui/Tag";
import { UserText } from "../../ui/UserText";
import { linkTo, snapshotOf, type Version } from "../entries";
import { EntryIcon } from "../EntryIcon";
import classes from "../Rows.module.css";
import { VersionRow } from "../VersionRow";

const VERSIONS_SHOWN = 3;

/** Of one path, newest first. */
export type Versions = [Version, ...Version[]];

export function Match({ versions }: { versions: Versions }) {
  const [opened, { toggle }] = useDisclosure();
  const [newest] = versions;
  return (
    <Paper component="article" withBorder px="md" pt="sm" pb={4}>
      <Group gap="xs" justify="space-between">
        <Group gap="xs" wrap="nowrap" miw={0}>
          <EntryIcon entry={newest.entry} />
          <Anchor component={Link} to={linkTo(snapshotOf(newest), newest.entry)} fw={600} c="inherit" miw={0}>
            <UserText name>{newest.entry.path}</UserText>
          </Anchor>
          {!newest.latest && <Tag tone="caution">Deleted</Tag>}
        </Group>
        <Text size="sm" c="dimmed" miw={0}>
          in <UserText>{newest.job}</UserText>
        </Text>
      </Group>
      <ul className={classes.rows}>
        {(opened ? versions : versions.slice(0, VERSIONS_SHOWN)).map((version) => (
          <VersionRow key={version.snapshot} version={version} />
        ))}
      </ul>
      {versions.length > VERSIONS_SHOWN && (
        <Button variant="subtle" size="compact-sm" mb="xs" aria-expanded={opened} onClick={toggle}>
          {opened ? "Show fewer" : `Show ${versions.length - VERSIONS_SHOWN} older`}
        </Button>
      )}
    </Paper>
  );
}
