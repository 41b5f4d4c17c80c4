import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { drop, DUMP_START, latestContent, snapshotsOf } from "./support/jobs";

const PART_BYTES = 16 << 20;

test.use({ refusals: [422] });

async function fileOf(name: string, content: Buffer | string): Promise<string> {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

test("dropped files become snapshots, but for a cut dump and a folder", async ({ admin: page, api }) => {
  await api.json("PUT", "/jobs/dropped", {});
  const content = randomBytes(300_000);
  const uploads = page.getByRole("list", { name: "Uploads" }).getByRole("listitem");
  await page.goto("/jobs/dropped/upload");

  await drop(page, await fileOf("cut.sql", `${DUMP_START}COPY orders`), await fileOf("größe.bin", content));
  await expect(uploads).toContainText([/cut\.sql.*Refused.*dump/, /größe\.bin.*Backed up/]);
  expect(await snapshotsOf(api, "dropped")).toMatchObject([{ name: "größe.bin" }]);
  expect(content.equals(await latestContent(api, "dropped"))).toBe(true);

  await drop(page, test.info().outputDir);
  await expect(page.getByRole("alert", { name: "A folder cannot be dropped" })).toBeVisible();
  await inspect(page, "upload");

  execFileSync("tar", ["-czf", "both.tgz", "cut.sql", "größe.bin"], { cwd: test.info().outputDir });
  await page.getByLabel("Unpack a tar").check();
  await page.locator("input[type=file]").setInputFiles(test.info().outputPath("both.tgz"));
  await expect(uploads.last()).toContainText(/both\.tgz.*Backed up/);
  expect(await snapshotsOf(api, "dropped")).toMatchObject([{ files: 2 }, { files: 1 }]);
});

test("an upload goes on after a cut, a pause, a reload and a change of page", async ({ admin, api }) => {
  await api.json("PUT", "/jobs/resumed", {});
  const content = randomBytes(PART_BYTES + 1000);
  const file = await fileOf("disk.img", content);
  // A page of its own, since the browser logs each cut as an error.
  const page = await admin.context().newPage();
  const offsets: number[] = [];
  let line = Promise.resolve<"cut" | "open">("cut");
  await page.route("**/uploads/*", async (route) => {
    const offset = route.request().headers()["upload-offset"];
    if (offset) offsets.push(Number(offset));
    await (Number(offset) > 0 && (await line) === "cut" ? route.abort("connectionreset") : route.continue());
  });

  await page.goto("/jobs/resumed/upload");
  await drop(page, file);
  await expect.poll(() => offsets.slice(0, 3), { timeout: 60_000 }).toEqual([0, PART_BYTES, PART_BYTES]);
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();

  const warning = page.waitForEvent("dialog");
  const reloaded = page.reload();
  await (await warning).accept();
  await reloaded;
  let open = () => {};
  line = new Promise<void>((resolve) => (open = resolve)).then(() => "open");
  await drop(page, file);
  await expect(page.getByText("disk.img")).toBeVisible();
  await page.getByRole("link", { name: "Coffer" }).first().click();
  await expect(page.getByRole("list", { name: "Uploads" })).toBeHidden();
  open();

  await expect(page.getByText("disk.img is backed up.")).toBeVisible();
  expect(offsets.filter((offset) => offset === 0)).toHaveLength(1);
  expect(content.equals(await latestContent(api, "resumed"))).toBe(true);
});

test("a cancelled upload is given up on the server, and the next one starts", async ({ admin: page, api }) => {
  await api.json("PUT", "/jobs/cancelled", {});
  await page.goto("/jobs/cancelled/upload");
  // The first part is never answered.
  await page.route("**/uploads/*", () => undefined, { times: 1 });
  const sending = page.waitForRequest("**/uploads/*");
  await drop(page, await fileOf("wrong.txt", "wrong"), await fileOf("right.txt", "right"));
  await sending;

  const deletion = page.waitForResponse((response) => response.request().method() === "DELETE");
  await page.getByRole("button", { name: "Cancel" }).first().click();
  expect((await deletion).status()).toBe(204);
  await expect(page.getByRole("list", { name: "Uploads" })).toHaveText(/^right\.txt.*Backed up/);
  expect(await snapshotsOf(api, "cancelled")).toMatchObject([{ name: "right.txt" }]);
});
