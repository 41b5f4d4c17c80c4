import { Group, Text } from "@mantine/core";
import type { Snapshot } from "../api/types";
import { Tag } from "../ui/Tag";
import { count } from "../text/count";
import { describeCompleteness } from "./wording";

/** How far a snapshot can be trusted. */
export function Checks({ snapshot }: { snapshot: Snapshot }) {
  const { tone, title, detail } = describeCompleteness(snapshot);
  const { bytesVerified, databaseLoaded, copies = [], erasedAt } = snapshot;
  return (
    <>
      <Group gap={4}>
        <Tag tone={tone} icon={tone === "good" ? "check" : "alert"}>
          {title}
        </Tag>
        {bytesVerified && <Outcome ok={bytesVerified.ok} good="Verified" bad="Damaged" />}
        {databaseLoaded && <Outcome ok={databaseLoaded.ok} good="Drill passed" bad="Drill failed" />}
        {copies.length > 0 && <Tag icon="copy">{count(copies.length, "replica")}</Tag>}
        {erasedAt && <Tag icon="erase">Files erased</Tag>}
      </Group>
      <Text size="xs" c="dimmed">
        {detail}
      </Text>
    </>
  );
}

function Outcome({ ok, good, bad }: { ok: boolean; good: string; bad: string }) {
  return (
    <Tag tone={ok ? "good" : "bad"} icon={ok ? "shield" : "alert"}>
      {ok ? good : bad}
    </Tag>
  );
}
