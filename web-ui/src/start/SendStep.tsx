import { Anchor, Code, NativeSelect, SimpleGrid, Stack, Tabs, TextInput } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { Command } from "../ui/Command";
import { Uploader } from "../upload/Uploader";
import { githubRecipe, gitlabRecipe, KINDS, shellRecipe, type Kind } from "./recipes";

const CHOICES = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));

export function SendStep({ job, token }: { job: string; token?: string }) {
  const [kind, setKind] = useState<Kind>("postgres");
  const [value, setValue] = useState("");
  const { fill, example } = KINDS[kind];
  const target = { origin: location.origin, job, kind };
  const choice = (
    <NativeSelect
      label="What to back up"
      data={CHOICES}
      value={kind}
      onChange={(event) => setKind(event.currentTarget.value as Kind)}
    />
  );
  const aboutToken = token ? (
    "The token can only add backups to this job. It is shown only here, so keep it now."
  ) : (
    <>
      The token is shown only once.{" "}
      <Anchor component={Link} to="/tokens" inherit underline="always">
        Make another
      </Anchor>{" "}
      if you have not kept it.
    </>
  );
  const pipeline = (label: string, recipe: string, where: string) => (
    <Stack>
      {choice}
      <Command label={label} command={recipe}>
        Add <Code>COFFER_TOKEN</Code> and <Code>{fill}</Code> {where}. The runner needs curl and the program that makes
        the backup, and must reach {location.origin}.
      </Command>
      <Command label="Token" command={token ?? "…"}>
        {aboutToken}
      </Command>
    </Stack>
  );
  return (
    <Tabs defaultValue="curl" keepMounted={false}>
      <Tabs.List mb="md">
        <Tabs.Tab value="curl">curl</Tabs.Tab>
        <Tabs.Tab value="github">GitHub Actions</Tabs.Tab>
        <Tabs.Tab value="gitlab">GitLab CI</Tabs.Tab>
        <Tabs.Tab value="file">Drop a file</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="curl">
        <Stack>
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            {choice}
            <TextInput
              label={kind === "folder" ? "Its path" : "The database"}
              placeholder={example}
              value={value}
              onChange={(event) => setValue(event.currentTarget.value)}
            />
          </SimpleGrid>
          <Command
            label="Run this where the data is"
            command={shellRecipe(target, token ?? "YOUR_TOKEN", value || example)}
          >
            {aboutToken}
          </Command>
        </Stack>
      </Tabs.Panel>
      <Tabs.Panel value="github">
        {pipeline(".github/workflows/backup.yml", githubRecipe(target), "to the repository's secrets")}
      </Tabs.Panel>
      <Tabs.Panel value="gitlab">
        {pipeline(".gitlab-ci.yml", gitlabRecipe(target), "as masked variables, and a pipeline schedule")}
      </Tabs.Panel>
      <Tabs.Panel value="file">
        <Uploader job={job} />
      </Tabs.Panel>
    </Tabs>
  );
}
