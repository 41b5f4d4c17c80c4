import type { ReactNode } from "react";
import type { Schemas } from "../api/types";
import { ChoiceField, LinesField, NumberField, SwitchField, TextAreaField, TextField } from "./fields/plain";
import { SecretField } from "./fields/SecretField";

const ALLOWED_PATH = "Under COFFER_SOURCES_ALLOWED_PATHS.";
const NAMED_COMMAND = "The name of a command in the server's configuration.";
const TLS = { disable: "Never", prefer: "If offered", require: "Required", verify: "Required and verified" };

const allowEmpty = <SwitchField path="source.allowEmpty" label="Back it up even if it is empty" />;
const fileName = <TextField path="source.name" label="Name of the output's file" empty="The job's name" />;

function login(port: number, passwordNote?: string) {
  return (
    <>
      <TextField path="source.host" label="Host" description="In COFFER_SOURCES_ALLOWED_HOSTS." required />
      <NumberField path="source.port" label="Port" empty={String(port)} />
      <TextField path="source.user" label="User" required />
      <SecretField path="source.password" label="Password" description={passwordNote} />
    </>
  );
}

function database(port: number) {
  return (
    <>
      {login(port)}
      <TextField path="source.database" label="Database" empty="All databases" />
      <ChoiceField path="source.tls" label="TLS" options={TLS} empty="prefer" />
    </>
  );
}

export const SOURCES: Record<Schemas["Source"]["type"], { label: string; fields: ReactNode }> = {
  directory: {
    label: "A folder on the server",
    fields: (
      <>
        <TextField path="source.path" label="Folder" description={ALLOWED_PATH} required />
        <LinesField path="source.excludes" label="Leave out" description="One pattern a line, as in gitignore." />
        <LinesField
          path="source.excludeFiles"
          label="Files with more patterns"
          description="One name a line, such as .gitignore."
        />
        <LinesField
          path="source.excludeIfPresent"
          label="Skip folders that contain"
          description="One name a line, such as CACHEDIR.TAG."
        />
        <SwitchField path="source.oneFileSystem" label="Do not enter other mounts" />
        <SwitchField path="source.ignoreInodes" label="Ignore inode numbers, for file systems that change them" />
        {allowEmpty}
      </>
    ),
  },
  postgres: {
    label: "PostgreSQL",
    fields: (
      <>
        {database(5432)}
        <ChoiceField
          path="source.format"
          label="Format"
          description="The custom format needs a database."
          options={{ plain: "Plain SQL", custom: "Custom, for pg_restore" }}
          empty="plain"
        />
      </>
    ),
  },
  mysql: { label: "MySQL or MariaDB", fields: database(3306) },
  sqlite: {
    label: "SQLite",
    fields: <TextField path="source.path" label="Database file" description={ALLOWED_PATH} required />,
  },
  qemu: {
    label: "A disk of a running QEMU",
    fields: (
      <>
        <TextField path="source.socket" label="QMP socket" description={ALLOWED_PATH} required />
        <TextField path="source.disk" label="Disk" description="The drive's id or node name." required />
      </>
    ),
  },
  ssh: {
    label: "Another host, over SSH",
    fields: (
      <>
        {login(22, "The key's passphrase or, with no key, the user's password.")}
        <SecretField path="source.privateKey" label="Private key" description="The text of a key file." multiline />
        <TextAreaField
          path="source.hostKey"
          label="Host key"
          description="As ssh-keyscan prints it, or its SHA256: fingerprint."
          required
        />
        <TextField path="source.path" label="Folder" description="Give a folder or a command. The host needs tar." />
        <TextField path="source.command" label="Command" description={NAMED_COMMAND} />
        {fileName}
        <LinesField path="source.excludes" label="Leave out" description="One pattern a line, as tar takes them." />
        {allowEmpty}
      </>
    ),
  },
  command: {
    label: "The output of a command",
    fields: (
      <>
        <TextField path="source.command" label="Command" description={NAMED_COMMAND} required />
        {fileName}
        <SwitchField path="source.unpack" label="The output is a tar: store its entries" />
        {allowEmpty}
      </>
    ),
  },
};
