import { Anchor, Button, Checkbox, Group, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import { useAction } from "../api/useAction";
import { Warning } from "../ui/Warning";

const A_DAY_WITH_SLACK = "PT26H";

export function NameStep({ onMade }: { onMade: (job: string, token?: string) => void }) {
  const [typed, setTyped] = useState("");
  const [daily, setDaily] = useState(true);
  const job = typed.trim();
  const make = useAction(
    async () => {
      const body = daily ? { expectEvery: A_DAY_WITH_SLACK } : {};
      await bodyOf(api.PUT("/jobs/{job}", { params: { path: { job }, header: { "If-None-Match": "*" } }, body }));
      return bodyOf(api.POST("/tokens", { body: { name: job, jobs: [job], scopes: ["append"] } }));
    },
    { onSuccess: ({ token }) => onMade(job, token) },
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        make.mutate();
      }}
    >
      <Stack>
        <TextInput
          label="Job name"
          description="A job is a series of backups of one thing. Letters, digits, dots, dashes and underscores."
          placeholder="shop-db"
          pattern=" *[A-Za-z0-9][A-Za-z0-9._\-]{0,99} *"
          required
          withAsterisk={false}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Checkbox
          label="Warn me when a day passes without a backup"
          checked={daily}
          onChange={(event) => setDaily(event.currentTarget.checked)}
        />
        {make.error && <Warning title="Could not make the job" error={make.error} />}
        <Group>
          <Button type="submit" loading={make.isPending}>
            Make the job and its token
          </Button>
          <Anchor component={Link} to="/new-job" size="sm">
            Or have Coffer fetch from a database or host
          </Anchor>
        </Group>
      </Stack>
    </form>
  );
}
