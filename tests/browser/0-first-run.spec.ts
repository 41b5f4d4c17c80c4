// The name makes it the first, while the shared server is empty.
import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { downloadText } from "./support/page";
import { signIn } from "./support/signIn";

test("from an empty service to a first backup and a saved recovery kit", async ({ page, api, server }, testInfo) => {
  const folder = testInfo.outputPath("it's a site");
  await mkdir(folder);
  await writeFile(`${folder}/index.html`, "<h1>Hello</h1>");

  await page.goto("/");
  await signIn(page, server.adminToken);
  await page.getByLabel("Job name").fill("first-site");
  await inspect(page, "start-name");
  await page.getByRole("button", { name: "Make the job and its token" }).click();

  await page.getByLabel("What to back up").selectOption("A folder");
  await page.getByRole("tab", { name: "GitHub Actions" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("/api/v1/jobs/first-site/snapshots?unpack=true");
  await page.getByRole("tab", { name: "curl" }).click();
  await page.getByLabel("Its path").fill(folder);
  await inspect(page, "start-send");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy" }).click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(command).not.toContain(server.adminToken);
  execFileSync("sh", ["-c", command], { env: { PATH: process.env.PATH }, stdio: "pipe" });
  await expect(page.getByText("It has arrived")).toBeVisible();
  const stored = await api.call("GET", "/jobs/first-site/snapshots/latest/content?path=index.html");
  expect(await stored.text()).toBe("<h1>Hello</h1>");

  await inspect(page, "start-kit");
  const { id } = await api.json<{ id: string }>("GET", "/repository");
  expect(await downloadText(page, "Download the kit")).toContain(id);
  await page.getByRole("button", { name: "I have saved it" }).click();

  await page.getByRole("link", { name: "Go to the overview" }).click();
  await expect(page.getByRole("heading", { name: "All is well" })).toBeVisible();
  await expect(page.getByRole("row", { name: "first-site" })).toContainText("in 26 hours");
});
