import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { confirm, downloadText, rowOf } from "./support/page";
import { expectTaskState, holdUpload, uploadForm } from "./support/upkeep";

test("an erase needs a preview, takes one file from every snapshot, and leaves a receipt", async ({ admin, api }) => {
  const files = { "staff/pay?.csv": "Salaries", "staff/pay1.csv": "Rates", "copy.csv": "Salaries" };
  const snapshots = [await uploadForm(api, "hr", files), await uploadForm(api, "hr", { ...files, "new.txt": "New" })];
  const erase = admin.getByRole("button", { name: "Erase…" });
  const preview = admin.getByRole("button", { name: "Preview" });

  await admin.goto(`/erase?job=hr&path=${encodeURIComponent("staff/pay?.csv")}`);
  await preview.click();
  await expect(admin.getByRole("group", { name: "Would be erased" })).toContainText("2 paths in 2 snapshots");
  await expect(admin.getByRole("group", { name: "Same content elsewhere" })).toContainText("copy.csv");
  await inspect(admin, "erase-preview");

  await admin.getByLabel("Leave these paths out").check();
  await expect(erase).toHaveCount(0);
  await preview.click();
  await erase.click();
  await expect(admin.getByRole("button", { name: "Erase for good" })).toBeDisabled();
  await admin.getByLabel("to confirm").fill("erase");
  await inspect(admin, "erase-confirm");
  await confirm(admin, "Erase for good");

  await expectTaskState(admin, "Succeeded");
  await expect(admin.getByRole("group", { name: "Erased", exact: true })).toContainText("staff/pay?.csv");
  await inspect(admin, "erase-receipt");
  expect(JSON.parse(await downloadText(admin, "Download as JSON"))).toMatchObject({
    report: { receipt: { erased: { snapshots: 2, paths: 2 } } },
  });
  for (const id of snapshots) {
    const snapshot = `/jobs/hr/snapshots/${id}`;
    expect(await api.json("GET", `${snapshot}/entries?path=staff`)).toMatchObject({ items: [{ name: "pay1.csv" }] });
    expect(await (await api.call("GET", `${snapshot}/content?path=copy.csv`)).text()).toBe("Salaries");
  }

  await admin.getByRole("link", { name: "Erase something else" }).click();
  await rowOf(admin, "staff/pay").getByRole("button", { name: "Lift" }).click();
  await confirm(admin, "Lift the exclusion");
  await expect(rowOf(admin, "staff/pay")).toHaveCount(0);
});

test("an erase that waits for a backup says so in its log, and can be cancelled", async ({ admin, api, server }) => {
  await api.upload("mail", { name: "inbox.txt" }, "Letters");
  const endUpload = await holdUpload(server, "mail");
  await api.json("POST", "/tasks", { type: "erase", job: "mail", paths: ["spam"] });

  await admin.goto("/jobs/mail/tasks");
  await admin.getByRole("link", { name: "Erase of mail" }).click();
  await expect(admin.getByRole("log")).toContainText("Waiting for a backup of job mail");
  await admin.getByRole("button", { name: "Cancel the task" }).click();
  await expect(admin.getByRole("dialog")).toContainText("does not come back");
  await confirm(admin, "Stop the task");
  await expectTaskState(admin, "Cancelled");
  await endUpload();
});
