import { Text } from "@mantine/core";
import { Tag } from "../ui/Tag";
import type { Verdict } from "./queries";
import { describeReasons, isPurged } from "./wording";

export function Fate({ verdict }: { verdict: Verdict }) {
  return (
    <>
      {verdict.keep ? (
        <span>Kept</span>
      ) : isPurged(verdict) ? (
        <Tag tone="bad">To be purged</Tag>
      ) : (
        <Tag tone="caution">To the trash</Tag>
      )}
      <Text size="xs" c="dimmed">
        {describeReasons(verdict.reasons)}
      </Text>
    </>
  );
}
