import { ActionIcon, Group, NativeSelect } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Snapshot } from "../api/types";
import { formatTime } from "../text/time";
import { Icon } from "../ui/Icon";
import { useScan } from "./useScan";

const MORE = "more";

interface Props {
  label: string;
  job: string;
  id?: string;
  onChange: (id: string) => void;
}

export function SnapshotPicker({ label, job, id = "", onChange }: Props) {
  const scan = useScan(
    ["jobs", job, "snapshot-choices"],
    (query, signal) => bodyOf(api.GET("/jobs/{job}/snapshots", { params: { path: { job }, query }, signal })),
    (loaded) => !id || loaded.slice(0, -1).some((snapshot) => snapshot.id === id),
  );
  const snapshots = scan.data ?? [];
  const at = snapshots.findIndex((snapshot) => snapshot.id === id);
  const step = (name: string, icon: "left" | "right", to?: Snapshot) => (
    <ActionIcon
      variant="default"
      size={36}
      aria-label={`${label}: ${name}`}
      title={`One ${name}`}
      disabled={at < 0 || !to}
      onClick={() => to && onChange(to.id)}
    >
      <Icon name={icon} />
    </ActionIcon>
  );
  return (
    <NativeSelect
      label={label}
      flex="0 1 24rem"
      miw={0}
      value={id}
      error={scan.error?.message}
      onChange={({ target }) => (target.value === MORE ? scan.more() : onChange(target.value))}
      styles={{ wrapper: { flex: 1, minWidth: 0 }, input: { textOverflow: "ellipsis" } }}
      inputContainer={(select) => (
        <Group gap={6} wrap="nowrap">
          {select}
          {step("older", "left", snapshots[at + 1])}
          {step("newer", "right", snapshots[at - 1])}
        </Group>
      )}
    >
      {at < 0 && <option value={id}>{id ? id.slice(0, 8) : "None"}</option>}
      {snapshots.map((snapshot, place) => (
        <option key={snapshot.id} value={snapshot.id}>
          {describe(snapshot, place === 0)}
        </option>
      ))}
      {scan.unfinished && <option value={MORE}>List older snapshots…</option>}
    </NativeSelect>
  );
}

function describe({ time, partial, bytesVerified }: Snapshot, latest: boolean): string {
  const marks = [latest && "latest", partial && "partial", bytesVerified?.ok === false && "damaged"];
  return [formatTime(time), ...marks.filter(Boolean)].join(" · ");
}
