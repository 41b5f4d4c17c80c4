import type { Locator, Page } from "@playwright/test";
import { readFile } from "node:fs/promises";

export function rowOf(page: Page, content: string): Locator {
  return page.getByRole("row").filter({ hasText: content });
}

/** Presses a button of the open dialog, and waits for that to close. */
export async function confirm(page: Page, name: string): Promise<void> {
  const dialog = await page.getByRole("dialog").elementHandle();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await dialog.waitForElementState("hidden");
}

/** Clicks a link, and gives what the browser's download manager saved. */
export async function download(page: Page, link: Locator): Promise<{ name: string; file: string; bytes: Buffer }> {
  const [saved] = await Promise.all([page.waitForEvent("download"), link.click()]);
  const file = await saved.path();
  return { name: saved.suggestedFilename(), file, bytes: await readFile(file) };
}

export async function downloadText(page: Page, name: string): Promise<string> {
  return (await download(page, page.getByRole("link", { name }))).bytes.toString();
}
