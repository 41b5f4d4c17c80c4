import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { confirm, downloadText, rowOf } from "./support/page";
import { startReceiver } from "./support/upkeep";

test("a token made in the console works for its jobs until it is revoked", async ({ admin, server }) => {
  await admin.goto("/tokens");
  await admin.getByRole("button", { name: "New token" }).click();
  const dialog = admin.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Name" }).fill("Nightly pipeline");
  await dialog.getByRole("textbox", { name: "Jobs" }).fill("nightly-*, weekly");
  await dialog.getByLabel("Expires").selectOption("In 30 days");
  await inspect(admin, "token-new");
  await confirm(admin, "Make the token");
  const token = await dialog.locator("pre").innerText();
  await confirm(admin, "Done");

  const upload = async (job: string) => {
    const url = `${server.origin}/api/v1/jobs/${job}/snapshots?name=a.txt`;
    return (await fetch(url, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: "a" })).status;
  };
  expect([await upload("nightly-web"), await upload("daily")]).toEqual([201, 403]);
  const row = rowOf(admin, "Nightly pipeline");
  await expect(row).toContainText("until");
  await inspect(admin, "tokens");

  await row.getByRole("button", { name: "Revoke" }).click();
  await confirm(admin, "Revoke the token");
  await expect(row).toContainText("Revoked");
  expect(await upload("nightly-web")).toBe(401);
});

test("a passphrase is shown once, listed and removed", async ({ admin }) => {
  await admin.goto("/keys");
  await admin.getByRole("button", { name: "Add a passphrase" }).click();
  await admin.getByRole("dialog").getByLabel("Name").fill("Safe deposit");
  await confirm(admin, "Add the passphrase");
  await expect(admin.getByRole("dialog").locator("pre")).toHaveText(/^\S{12,}$/);
  await confirm(admin, "Done");
  await expect(rowOf(admin, "Safe deposit")).toBeVisible();
  await inspect(admin, "keys");

  await admin.getByRole("button", { name: "Remove" }).click();
  await confirm(admin, "Remove the passphrase");
  await expect(rowOf(admin, "Safe deposit")).toHaveCount(0);
  await expect(rowOf(admin, "Used by this server")).toBeVisible();
});

test("a channel is tested, mended, edited without its secrets, and deleted", async ({ admin }) => {
  const { origin, received } = await startReceiver();
  const dialog = admin.getByRole("dialog");
  const row = rowOf(admin, "on-call");
  const save = async (path: string) => {
    await dialog.getByLabel("Address of the webhook").fill(origin + path);
    await dialog.getByLabel("Signing key").fill("sixteen characters or more");
    await confirm(admin, "Save");
  };
  await admin.goto("/channels");
  await admin.getByRole("button", { name: "New channel" }).click();
  await dialog.getByLabel("Name").fill("on-call");
  await inspect(admin, "channel-new");
  await dialog.getByLabel("Type").selectOption("Webhook");
  await save("/mistyped");
  await row.getByRole("button", { name: "Test" }).click();
  await expect(admin.getByRole("alert").filter({ hasText: "The test of on-call failed" })).toContainText("404");

  await row.getByRole("button", { name: "Edit" }).click();
  await save("/hook");
  await row.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Bearer token").fill("let-me-in");
  await confirm(admin, "Save");
  await row.getByRole("button", { name: "Test" }).click();
  await expect(admin.getByText("on-call accepted the test message.")).toBeVisible();
  expect(received.findLast(({ body }) => body.includes('"test"'))?.headers).toMatchObject({
    authorization: "Bearer let-me-in",
    "webhook-signature": expect.stringMatching(/^v1,/),
  });

  await admin.reload();
  await expect(row).toBeVisible();
  await inspect(admin, "channels");
  await row.getByRole("button", { name: "Delete" }).click();
  await confirm(admin, "Delete the channel");
  await expect(row).toHaveCount(0);
});

test("the audit log shows a download, and exports what its filter lets through", async ({ admin, api }) => {
  await api.upload("contracts", { name: "lease.txt" }, "Lease");
  await (await api.call("GET", "/jobs/contracts/snapshots/latest/content")).text();
  await expect.poll(() => api.json("GET", "/audit?job=contracts")).toMatchObject({ items: [{ action: "download" }] });

  await admin.goto("/audit");
  await expect(rowOf(admin, "contracts")).toContainText("Download");
  await inspect(admin, "audit");
  await admin.getByRole("combobox", { name: "Job" }).fill("contr");
  await admin.getByRole("option", { name: "contracts" }).click();
  await expect(admin).toHaveURL("/audit?job=contracts");
  await expect(admin.locator("tbody tr")).toHaveCount(1);
  expect(JSON.parse(await downloadText(admin, "Export JSON"))).toMatchObject([
    { action: "download", job: "contracts" },
  ]);

  await admin.getByLabel("Before").fill("2020-01-01T00:00");
  await expect(admin.getByRole("heading", { name: "No entries fit" })).toBeVisible();
  await admin.reload();
  await expect(admin.getByLabel("Before")).toHaveValue("2020-01-01T00:00");
});
