import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { test } from "./support/fixtures";
import { signIn, signOut } from "./support/signIn";

const HTML_NAME = `<img src=x onerror="alert('$HOME')">.sql`;

function dump(): Buffer<ArrayBuffer> {
  const rows = randomBytes(1_000_000).toString("hex").replace(/.{80}/g, "$&\n");
  return Buffer.from(
    `--\n-- PostgreSQL database dump\n--\n\n${rows}\n--\n-- PostgreSQL database dump complete\n--\n\n`,
  );
}

test("an admin signs in and gets an older snapshot back", async ({ page, api, server }, testInfo) => {
  const [older, newer] = [dump(), dump()];
  await api.upload("shop", { name: "monday.sql", label: "commit=4f2a9c1" }, older);
  await api.upload("shop", { name: HTML_NAME, label: "note=<b>bold</b>" }, newer);
  const olderRow = page.getByRole("row").filter({ hasText: "monday.sql" });
  const newerRow = page.getByRole("row").nth(1);

  await test.step("a wrong token is refused", async () => {
    await page.goto("/");
    await signIn(page, "not-the-admin-token");
    await expect(page.getByRole("alert")).toContainText(/token/i);
  });

  await test.step("the right one shows the job, and scripts cannot find it afterwards", async () => {
    await signIn(page, server.adminToken);
    await expect(page.getByRole("row").filter({ hasText: "shop" })).toContainText("2.03 MB");
    expect(await page.evaluate(() => document.cookie)).toBe("");
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(server.adminToken);
  });

  await test.step("the job lists its snapshots, with HTML as text", async () => {
    await page.getByRole("link", { name: "shop" }).click();
    await expect(olderRow).toContainText("PostgreSQL dump");
    await expect(olderRow).toContainText("Has its proper ending");
    await expect(olderRow).toContainText("commit=4f2a9c1");
    await expect(newerRow).toContainText(HTML_NAME);
    await expect(newerRow).toContainText("note=<b>bold</b>");
    await expect(newerRow.locator("img, b")).toHaveCount(0);
  });

  await test.step("the older snapshot downloads byte for byte", async () => {
    const started = page.waitForEvent("download");
    await olderRow.getByRole("link", { name: "Download" }).click();
    const download = await started;
    expect(download.suggestedFilename()).toBe("monday.sql");
    expect(older.equals(await readFile(await download.path()))).toBe(true);
  });

  await test.step("the copied curl command works in a shell", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await newerRow.getByRole("button", { name: "curl" }).click();
    await page.getByRole("button", { name: "Copy" }).click();
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const env = { PATH: process.env.PATH, TOKEN: server.adminToken };
    execFileSync("sh", ["-c", command], { cwd: testInfo.outputPath(), env, stdio: "pipe" });
    expect(newer.equals(await readFile(testInfo.outputPath(HTML_NAME)))).toBe(true);
    await page.keyboard.press("Escape");
  });

  await test.step("signing out lasts", async () => {
    await signOut(page);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  });
});

test("the oldest snapshot of a long list can be reached", async ({ page, api, server }) => {
  for (let night = 0; night <= 50; night++) await api.upload("nightly", { name: `night-${night}.txt` }, "rows");
  await page.goto("/jobs/nightly");
  await signIn(page, server.adminToken);
  const more = page.getByRole("button", { name: "Show more snapshots" });
  await more.click();
  await expect(page.getByRole("row").last()).toContainText("night-0.txt");
  await expect(page.getByRole("link", { name: "Download" })).toHaveCount(51);
  await expect(more).toBeHidden();
});
