import { Alert, Button, Stack, Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../api/types";
import { useAction } from "../api/useAction";
import { useMay } from "../auth/caller";
import { useJob } from "../jobs/job";
import { describeTrash } from "../snapshots/wording";
import { Confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { DeleteJob } from "./DeleteJob";
import { areSame, layered, ownSettings, withValue, type Settings } from "./draft";
import { LeaveGuard } from "./LeaveGuard";
import { describeLosses, mayLoseAny, previewQuery } from "./losses";
import { SaveBar } from "./SaveBar";
import { savedQuery, saveJob, type Saved } from "./saved";
import { SettingsForm } from "./SettingsForm";
import { useInherited } from "./useInherited";

const SAVED = "The settings are saved.";

export function SettingsTab() {
  const { name } = useJob();
  const saved = useQuery(savedQuery(name));
  return (
    <Stack>
      <Loaded query={saved} noun="settings">
        {(latest) => <Editor key={name} latest={latest} />}
      </Loaded>
    </Stack>
  );
}

function Editor({ latest }: { latest: Saved }) {
  const client = useQueryClient();
  // While there are changes, the form keeps to the version that they began from, whatever is fetched.
  const [edit, setEdit] = useState<Saved & { draft: Settings }>();
  const [losses, setLosses] = useState<Schemas["VerdictPage"]>();
  const { job, etag, draft } = edit ?? { ...latest, draft: ownSettings(latest.job) };
  const { name } = job;
  const inherited = useInherited(name, job);
  const effective = layered(inherited, draft);
  const readOnly = !useMay("admin", name) || job.declared;

  const put = async () => {
    client.setQueryData(savedQuery(name).queryKey, await saveJob(name, draft, etag));
    setEdit(undefined);
  };
  const save = useAction(put, { done: SAVED });
  const check = useAction(() => client.query(previewQuery(name, effective.retention ?? {})), {
    onSuccess: (verdicts) => (mayLoseAny(verdicts) ? setLosses(verdicts) : save.mutate()),
  });
  const clearErrors = () => [save, check].forEach((action) => action.reset());
  const submit = () => {
    clearErrors();
    if (edit) (areSame(job.retention, draft.retention) ? save : check).mutate();
  };
  const set = (path: string, value: unknown) => {
    const next = withValue(draft, path, value);
    setEdit(areSame(next, ownSettings(job)) ? undefined : { job, etag, draft: next });
    if (save.error ?? check.error) clearErrors();
  };

  return (
    <>
      {readOnly && (
        <Alert role="note" color="gray" icon={<Icon name="lock" size={20} />}>
          {job.declared
            ? "This job is declared in coffer.yaml. Change it there, and restart the server."
            : "To change these settings, you need the scope admin for this job."}
        </Alert>
      )}
      <SettingsForm form={{ name, job, draft, inherited, effective, readOnly, set }} onSubmit={submit}>
        {edit && (
          <SaveBar note="Unsaved changes" error={save.error ?? check.error}>
            <Button variant="default" onClick={() => setEdit(undefined)}>
              Discard
            </Button>
            <Button type="submit" loading={save.isPending || check.isPending}>
              Save
            </Button>
          </SaveBar>
        )}
      </SettingsForm>
      {!readOnly && <DeleteJob job={latest.job} />}
      <LeaveGuard unsaved={edit !== undefined} />
      {losses && (
        <Confirm
          title="Save rules that delete snapshots?"
          verb="Save the rules"
          call={put}
          done={SAVED}
          onClose={() => setLosses(undefined)}
        >
          <Text fw={600}>{describeLosses(losses)}</Text>
          <Text>
            That happens in the next run of retention, nightly by default. {describeTrash(effective.retention)}
          </Text>
        </Confirm>
      )}
    </>
  );
}
