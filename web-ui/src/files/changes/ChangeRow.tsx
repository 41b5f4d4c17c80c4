import { Anchor, Box, Button, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link } from "react-router";
import type { SnapshotRef } from "../../api/urls";
import { Icon } from "../../ui/Icon";
import { Tag } from "../../ui/Tag";
import { UserText } from "../../ui/UserText";
import { isSmallFile } from "../content/text";
import { TextDiff } from "../content/TextDiff";
import { linkTo } from "../entries";
import { EntryIcon } from "../EntryIcon";
import classes from "../Rows.module.css";
import { CHANGES, describeChange, type Change } from "./wording";

export function ChangeRow({ change, from, to }: { change: Change; from: SnapshotRef; to: SnapshotRef }) {
  const [opened, { toggle }] = useDisclosure();
  const { before, after, path } = change;
  const { name, tone } = CHANGES[change.change];
  const entry = after ?? before;
  const comparable = change.change === "modified" && before && after && isSmallFile(before) && isSmallFile(after);
  return (
    <Stack component="li" className={classes.row} gap="xs">
      <Group gap="xs" justify="space-between">
        <Group gap="xs" wrap="nowrap" flex="1 1 16rem" miw={0}>
          <Box w={84} flex="none">
            <Tag tone={tone}>{name}</Tag>
          </Box>
          {entry && (
            <>
              <EntryIcon entry={entry} />
              <Anchor component={Link} to={linkTo(after ? to : from, entry)} size="sm" c="inherit" miw={0}>
                <UserText name>{path || "/"}</UserText>
              </Anchor>
            </>
          )}
        </Group>
        <Group gap="xs" ml="auto">
          {comparable && (
            <Button
              variant="subtle"
              size="compact-sm"
              aria-expanded={opened}
              rightSection={<Icon name={opened ? "down" : "right"} />}
              onClick={toggle}
            >
              Compare text
            </Button>
          )}
          <Text size="sm" c="dimmed">
            <UserText name>{describeChange(change)}</UserText>
          </Text>
        </Group>
      </Group>
      {opened && comparable && (
        <TextDiff before={{ snapshot: from, entry: before }} after={{ snapshot: to, entry: after }} />
      )}
    </Stack>
  );
}
