import { snapshotsPath } from "../api/urls";
import { shellQuote } from "../text/commands";

/** What a first backup may be of. `program` writes it to standard output. */
export const KINDS = {
  postgres: {
    label: "PostgreSQL",
    program: 'pg_dump "$DATABASE_URL"',
    query: "name=db.sql&expect=postgres",
    fill: "DATABASE_URL",
    example: "postgres://user@host/shop",
  },
  mysql: {
    label: "MySQL or MariaDB",
    program: 'mysqldump --single-transaction "$DATABASE"',
    query: "name=db.sql&expect=mysql",
    fill: "DATABASE",
    example: "shop",
  },
  folder: {
    label: "A folder",
    program: 'tar -C "$FOLDER" -cf - .',
    query: "unpack=true",
    fill: "FOLDER",
    example: "/srv/www",
  },
} as const;

export type Kind = keyof typeof KINDS;

interface Target {
  origin: string;
  job: string;
  kind: Kind;
}

function pipeline({ origin, job, kind }: Target, indent = ""): string {
  const { program, query } = KINDS[kind];
  return [
    `${program} | curl -sS --fail-with-body -T - \\`,
    `  -H "Authorization: Bearer $COFFER_TOKEN" \\`,
    `  ${shellQuote(`${origin}${snapshotsPath(job)}?${query}`)}`,
  ]
    .map((line) => indent + line)
    .join("\n");
}

export function shellRecipe(target: Target, token: string, value: string): string {
  return `COFFER_TOKEN=${shellQuote(token)}\n${KINDS[target.kind].fill}=${shellQuote(value)}\n${pipeline(target)}`;
}

export function githubRecipe(target: Target): string {
  const { fill } = KINDS[target.kind];
  return `name: Backup
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
jobs:
  backup:
    runs-on: ubuntu-latest
    steps:
      - shell: bash
        env:
          COFFER_TOKEN: \${{ secrets.COFFER_TOKEN }}
          ${fill}: \${{ secrets.${fill} }}
        run: |
${pipeline(target, " ".repeat(10))}`;
}

export function gitlabRecipe(target: Target): string {
  return `backup:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - set -o pipefail
    - |
${pipeline(target, " ".repeat(6))}`;
}
