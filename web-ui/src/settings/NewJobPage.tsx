import { Button, TextInput } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../api/useAction";
import { links } from "../app/links";
import { useMay } from "../auth/caller";
import { Page } from "../ui/Page";
import { areSame, layered, withValue, type Settings } from "./draft";
import { look } from "./fields/look";
import { LeaveGuard, PAST_GUARD } from "./LeaveGuard";
import { SaveBar } from "./SaveBar";
import { saveJob } from "./saved";
import { SettingsForm } from "./SettingsForm";
import { useInherited } from "./useInherited";

const NAME_PATTERN = "[A-Za-z0-9][A-Za-z0-9._\\-]*";
const MAX_NAME_CHARS = 100;

export function NewJobPage() {
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const [draft, setDraft] = useState<Settings>({});
  const inherited = useInherited(name);
  const mayMake = useMay("admin", name || undefined);
  const create = useAction(() => saveJob(name, draft), {
    onSuccess: ({ job }) => void navigate(links.job(job.name), PAST_GUARD),
  });
  const set = (path: string, value: unknown) => setDraft(withValue(draft, path, value));
  return (
    <Page title="New job" lead="A job is a series of backups of one thing, with its schedule and retention.">
      <SettingsForm
        form={{ name, draft, inherited, effective: layered(inherited, draft), readOnly: false, set }}
        onSubmit={() => create.mutate()}
        nameField={
          <TextInput
            {...look(false)}
            label="Name"
            description="Letters, digits, dots, hyphens and underscores, beginning with a letter or digit."
            error={!mayMake && "You are not an admin of jobs with this name."}
            required
            autoComplete="off"
            pattern={NAME_PATTERN}
            maxLength={MAX_NAME_CHARS}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        }
      >
        <SaveBar note="All but the name can be changed later." error={create.error}>
          <Button type="submit" loading={create.isPending}>
            Create job
          </Button>
        </SaveBar>
      </SettingsForm>
      <LeaveGuard unsaved={name !== "" || !areSame(draft, {})} />
    </Page>
  );
}
