import { Button, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Job } from "../api/types";
import { describeTrash } from "../snapshots/wording";
import { Confirm } from "../ui/Confirm";
import { Section } from "../ui/Section";
import { PAST_GUARD } from "./LeaveGuard";

export function DeleteJob({ job: { name, latest, effective } }: { job: Job }) {
  const navigate = useNavigate();
  const [typed, setTyped] = useState<string>();
  // Snapshots go only if the dialog said so.
  const params = { path: { job: name }, query: { trashSnapshots: latest !== undefined } };
  return (
    <Section
      title="Delete this job"
      lead="Its settings are lost, and its snapshots go to the trash."
      actions={
        <Button variant="default" c="var(--coffer-bad)" onClick={() => setTyped("")}>
          Delete job
        </Button>
      }
    >
      {typed !== undefined && (
        <Confirm
          title="Delete this job?"
          verb="Delete job"
          disabled={typed !== name}
          call={() => bodyOf(api.DELETE("/jobs/{job}", { params }))}
          done={`The job ${name} is deleted.`}
          onSuccess={() => void navigate("/", PAST_GUARD)}
          onClose={() => setTyped(undefined)}
        >
          <Text>
            Its settings, saved passwords and unfinished uploads are lost, and a backup that is under way fails.
          </Text>
          <Text>
            {latest
              ? `All its snapshots go to the trash. ${describeTrash(effective.retention)} To reach the trash, make a job of this name again.`
              : "It has no snapshots."}
          </Text>
          <TextInput
            label={`Type ${name} to confirm`}
            data-autofocus
            autoComplete="off"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Confirm>
      )}
    </Section>
  );
}
