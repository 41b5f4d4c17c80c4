import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Icon, type IconName } from "../ui/Icon";
import { describeEvidence } from "./wording";

export function Evidence({ evidence }: { evidence: string[] }) {
  if (evidence.length === 0) {
    return (
      <Line icon="alert" color="var(--coffer-caution)">
        Not confirmed
        <Text inherit c="dimmed">
          Nothing showed that the sender had finished
        </Text>
      </Line>
    );
  }
  return evidence.map((kind) => (
    <Line key={kind} icon="check" color="var(--mantine-color-anchor)">
      {describeEvidence(kind)}
    </Line>
  ));
}

function Line({ icon, color, children }: { icon: IconName; color: string; children: ReactNode }) {
  return (
    <Group gap={6} wrap="nowrap" align="start">
      <Group c={color} h="1lh" flex="none">
        <Icon name={icon} />
      </Group>
      <div>{children}</div>
    </Group>
  );
}
