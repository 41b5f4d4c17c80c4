import type { Locator, Page } from "@playwright/test";
import { randomBytes } from "node:crypto";
import type { Api } from "./api";

export const DUMP_START = "--\n-- PostgreSQL database dump\n--\n\n";

export function wholeDump(rows = 500): string {
  const lines = Array.from({ length: rows }, () => randomBytes(40).toString("hex"));
  return `${DUMP_START}${lines.join("\n")}\n--\n-- PostgreSQL database dump complete\n--\n\n`;
}

export async function snapshotsOf(api: Api, job: string, query = ""): Promise<{ id: string; files: number }[]> {
  const path = `/jobs/${job}/snapshots?${query}`;
  return (await api.json<{ items: { id: string; files: number }[] }>("GET", path)).items;
}

export async function latestContent(api: Api, job: string): Promise<Buffer> {
  return Buffer.from(await (await api.call("GET", `/jobs/${job}/snapshots/latest/content`)).arrayBuffer());
}

export async function chooseAction(row: Locator, name: string): Promise<void> {
  await row.getByRole("button", { name: "More for" }).click();
  await row.page().getByRole("menuitem", { name }).click();
}

/** Drags files from the disk onto the drop zone, as the desktop does. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const zone = page.getByText("Drop files here");
  await zone.scrollIntoViewIfNeeded();
  const { x = 0, y = 0 } = (await zone.boundingBox()) ?? {};
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
  }
}
