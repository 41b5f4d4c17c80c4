import { Alert, Group, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Schemas } from "../api/types";
import { Figures } from "../tasks/Figures";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { Size } from "../ui/Size";
import { UserText } from "../ui/UserText";
import { ConfirmRepository } from "./ConfirmRepository";

export function Store({ repository }: { repository: Schemas["Repository"] }) {
  const { location, id, readOnly, confirmed, indexing, freeBytes } = repository;
  const figures: [string, ReactNode][] = [
    ["Protected", <Size bytes={repository.contentBytes} />],
    ["Stored", <Size bytes={repository.packBytes} />],
    ["Snapshots", repository.snapshots.toLocaleString()],
    ["Jobs", repository.jobs.toLocaleString()],
  ];
  if (freeBytes !== undefined) figures.splice(2, 0, ["Free on the disk", <Size bytes={freeBytes} />]);
  return (
    <Section title="Store" lead={<UserText>{`${location}\nRepository ${id}`}</UserText>}>
      <Figures figures={figures} />
      {readOnly !== undefined && (
        <Alert color="gray" icon={<Icon name="lock" size={20} />} title="This server only reads">
          <UserText>{readOnly}</UserText>
        </Alert>
      )}
      {indexing && <Indexing {...indexing} />}
      {!confirmed && readOnly === undefined && <ConfirmRepository repository={repository} />}
    </Section>
  );
}

function Indexing({ donePacks, totalPacks }: Schemas["Indexing"]) {
  return (
    <Stack gap={6}>
      <Group justify="space-between" gap="0 1rem">
        <Text size="sm">The index is being rebuilt. What needs the content of snapshots waits for it.</Text>
        <Text size="sm" c="dimmed">
          {donePacks.toLocaleString()} of {totalPacks.toLocaleString()} packs
        </Text>
      </Group>
      <Progress value={(100 * donePacks) / Math.max(totalPacks, 1)} aria-label="Rebuilding the index" />
    </Stack>
  );
}
