import { Checkbox, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { api } from "../api/client";
import { bodyOf } from "../api/reply";
import type { Scope } from "../api/types";
import { ALL_JOBS } from "../auth/scopes";
import { Confirm } from "../ui/Confirm";

const DAY_MS = 86_400_000;

const SCOPES: Record<Scope, string> = {
  append: "Adds backups, and nothing else. Right for scripts and CI.",
  monitor: "Sees status, metrics and lists of snapshots, but no content.",
  read: "Also browses and downloads backups.",
  admin: "Does everything, deleting included.",
};

const LIFETIMES = [
  { value: "", label: "Never" },
  ...[1, 7, 30, 90, 365].map((days) => ({ value: String(days), label: days === 1 ? "In a day" : `In ${days} days` })),
];

export function NewToken({ onMade, onClose }: { onMade: (secret?: string) => void; onClose: () => void }) {
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>(["append"]);
  const [patterns, setPatterns] = useState(ALL_JOBS);
  const [days, setDays] = useState("");
  const create = () => {
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined;
    const jobs = patterns.split(/[\s,]+/).filter(Boolean);
    return bodyOf(api.POST("/tokens", { body: { name: name.trim(), scopes, jobs, expiresAt } }));
  };
  return (
    <Confirm
      title="New token"
      verb="Make the token"
      harmless
      disabled={scopes.length === 0}
      call={create}
      onSuccess={({ token }) => onMade(token)}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="Who or what will use it. The audit log shows this."
        required
        data-autofocus
        maxLength={100}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Checkbox.Group label="Scopes" value={scopes} onChange={setScopes}>
        <Stack gap="sm" mt="xs">
          {Object.entries(SCOPES).map(([scope, description]) => (
            <Checkbox key={scope} value={scope} label={scope} description={description} />
          ))}
        </Stack>
      </Checkbox.Group>
      <TextInput
        label="Jobs"
        description="Names or patterns such as db-*, with commas between them. * alone is all jobs."
        required
        autoCapitalize="off"
        value={patterns}
        onChange={(event) => setPatterns(event.target.value)}
      />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={(event) => setDays(event.target.value)} />
    </Confirm>
  );
}
