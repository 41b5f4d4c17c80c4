import { randomBytes } from "node:crypto";
import type { Api } from "./api";
import { uploadTree, type Member } from "./trees";

export const LEDGERS = [randomBytes(300_000), randomBytes(310_000)] as const;

export function settings(port: number): string {
  return `[server]\nhost = 127.0.0.1\nport = ${port}\nworkers = 4\n\n[cache]\nsize = 256M\n`;
}

/** Three nights of a small site, oldest first. Its ledger, which is named after the job, is gone on the last. */
export async function uploadSite(api: Api, job: string): Promise<[string, string, string]> {
  const night = (...members: Member[]) =>
    uploadTree(api, job, [
      { path: "README.md", content: "# The shop\n" },
      { path: "current", linkTo: "public" },
      { path: "mail.pipe", pipe: true },
      { path: "accounts/prices & fees+tax.csv", content: "tea,4.20\n" },
      { path: "public/logo.png", content: Buffer.alloc(18_000) },
      { path: "public/style.css", content: "body { margin: 0 }\n" },
      ...members,
    ]);
  const ledger = `accounts/${job}-ledger.xlsx`;
  const earlier = [
    { path: "settings.ini", content: settings(8080) },
    { path: "deploy.sh", content: "make\n" },
  ];
  return [
    await night(...earlier, { path: ledger, content: LEDGERS[0] }),
    await night(...earlier, { path: ledger, content: LEDGERS[1] }),
    await night(
      { path: "settings.ini", content: settings(9090) },
      { path: "deploy.sh", content: "make\n", mode: 0o755 },
      { path: "public/news.txt", content: "We are open.\n" },
    ),
  ];
}
