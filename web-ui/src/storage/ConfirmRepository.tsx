import { Alert, Stack, Text } from "@mantine/core";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Schemas } from "../api/types";
import { useMay } from "../auth/caller";
import { ALL_JOBS } from "../auth/scopes";
import { count } from "../text/count";
import { formatTime } from "../text/time";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Icon } from "../ui/Icon";

export function ConfirmRepository({ repository }: { repository: Schemas["Repository"] }) {
  const { jobs, snapshots, newestSnapshotAt } = repository;
  const mayConfirm = useMay("admin", ALL_JOBS);
  return (
    <Alert color="gray" icon={<Icon name="alert" size={20} />} title="The repository is not confirmed">
      <Stack gap="xs" align="start">
        This server opened it without its own state, so it cannot tell whether anything is missing. It deletes nothing
        by itself until an admin has looked at the jobs and snapshots.
        {mayConfirm && (
          <ConfirmButton
            label="Confirm the repository"
            title="Is everything there?"
            verb="Confirm"
            call={() => bodyOf(api.POST("/repository/confirm"))}
            done="The repository is confirmed."
          >
            <Text>
              It has {count(jobs, "job")} and {count(snapshots, "snapshot")}
              {newestSnapshotAt && `, the newest of ${formatTime(newestSnapshotAt)}`}.
            </Text>
            <Text>
              Once you confirm, retention and reclaim run on their schedule again. They delete what the jobs' rules do
              not keep, and the data of any snapshot that is missing now.
            </Text>
          </ConfirmButton>
        )}
      </Stack>
    </Alert>
  );
}
