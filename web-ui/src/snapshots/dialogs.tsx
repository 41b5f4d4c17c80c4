import { Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Snapshot } from "../api/types";
import { useJob } from "../jobs/job";
import { formatBytes } from "../text/bytes";
import { formatTime } from "../text/time";
import { Confirm } from "../ui/Confirm";
import { UserText } from "../ui/UserText";
import { addressOf } from "./queries";
import { describeContent, describeTrash } from "./wording";

const MAX_REASON_CHARS = 1000;

export interface DialogProps {
  snapshot: Snapshot;
  onClose: () => void;
}

export function HoldDialog({ snapshot, onClose }: DialogProps) {
  const [reason, setReason] = useState("");
  const body = { reason: reason.trim() || undefined };
  return (
    <Confirm
      title="Put this snapshot on hold?"
      verb="Put on hold"
      harmless
      call={() => bodyOf(api.PUT("/jobs/{job}/snapshots/{id}/hold", { params: addressOf(snapshot), body }))}
      onClose={onClose}
    >
      <Which snapshot={snapshot} />
      <Text>No retention, deletion or erase touches it until the hold is released.</Text>
      <TextInput
        label="Reason"
        data-autofocus
        maxLength={MAX_REASON_CHARS}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
    </Confirm>
  );
}

export function ReleaseDialog({ snapshot, onClose }: DialogProps) {
  return (
    <Confirm
      title="Release the hold?"
      verb="Release"
      call={() => bodyOf(api.DELETE("/jobs/{job}/snapshots/{id}/hold", { params: addressOf(snapshot) }))}
      onClose={onClose}
    >
      <Which snapshot={snapshot} />
      <Text>The job's retention applies to it again, and may delete it in its next run.</Text>
    </Confirm>
  );
}

export function TrashDialog({ snapshot, onClose }: DialogProps) {
  const { retention } = useJob().effective;
  return (
    <Confirm
      title="Delete this snapshot?"
      verb="Move to the trash"
      call={() => bodyOf(api.DELETE("/jobs/{job}/snapshots/{id}", { params: addressOf(snapshot) }))}
      done="The snapshot is in the trash."
      onClose={onClose}
    >
      <Which snapshot={snapshot} />
      <Text>{describeTrash(retention)}</Text>
    </Confirm>
  );
}

export function PurgeDialog({ snapshot, onClose }: DialogProps) {
  const params = { ...addressOf(snapshot), query: { purge: true } };
  return (
    <Confirm
      title="Delete this snapshot for good?"
      verb="Delete for good"
      call={() => bodyOf(api.DELETE("/jobs/{job}/snapshots/{id}", { params }))}
      done="The snapshot is gone."
      onClose={onClose}
    >
      <Which snapshot={snapshot} />
      <Text>This cannot be undone. What no other snapshot has is lost, and the next reclaim frees its space.</Text>
    </Confirm>
  );
}

function Which({ snapshot }: { snapshot: Snapshot }) {
  return (
    <Text fw={600}>
      {formatTime(snapshot.time)} · <UserText>{describeContent(snapshot)}</UserText> · {formatBytes(snapshot.size)}
    </Text>
  );
}
