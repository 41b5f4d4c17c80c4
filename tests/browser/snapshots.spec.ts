import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { chooseAction, snapshotsOf, wholeDump } from "./support/jobs";
import { confirm, rowOf } from "./support/page";
import { signIn } from "./support/signIn";

const HTML_NAME = "<img src=x onerror=alert(1)>.sql";

test("the timeline tells how far each snapshot can be trusted, and why it stays", async ({ admin: page, api }) => {
  await api.json("PUT", "/jobs/timeline", { retention: { keepLast: 2, minAge: "PT0S" } });
  await api.upload("timeline", { name: "sunday.sql" }, wholeDump());
  await api.upload("timeline", { name: "monday.sql", label: "commit=4f2a9c1" }, wholeDump());
  await api.upload("timeline", { name: HTML_NAME, label: "note=<b>bold</b>" }, wholeDump());
  const [, second] = await snapshotsOf(api, "timeline");
  await api.json("POST", `/jobs/timeline/snapshots/${second?.id}/drills`, { ok: true, detail: "nightly CI" });
  await page.goto("/jobs/timeline");

  const [newest, monday, sunday] = [
    page.getByRole("row").nth(1),
    page.getByRole("row").nth(2),
    page.getByRole("row").nth(3),
  ];
  await expect(newest).toContainText(HTML_NAME);
  await expect(newest).toContainText("note=<b>bold</b>");
  await expect(newest.locator("img, b")).toHaveCount(0);
  for (const text of [
    "PostgreSQL dump",
    "Has its proper ending",
    "commit=4f2a9c1",
    "Drill passed",
    "One of the last",
  ]) {
    await expect(monday).toContainText(text);
  }
  await expect(sunday).toContainText("To the trash");
  await inspect(page, "timeline");

  await chooseAction(monday, "Details");
  await expect(page.getByRole("dialog")).toContainText("nightly CI");
  await inspect(page, "snapshot-details");
});

test("a snapshot is held, released, deleted, undeleted and purged", async ({ admin: page, api }) => {
  await api.upload("lifecycle", { name: "audit.sql" }, wholeDump());
  const row = rowOf(page, "audit.sql");
  const moveToTrash = async () => {
    await page.goto("/jobs/lifecycle");
    await chooseAction(row, "Delete");
    await expect(page.getByRole("dialog")).toContainText("undeleted for 7 days");
    await confirm(page, "Move to the trash");
    await expect(page.getByText("No snapshots yet")).toBeVisible();
    await page.goto("/jobs/lifecycle/trash");
  };

  await page.goto("/jobs/lifecycle");
  await chooseAction(row, "Put on hold");
  await page.getByLabel("Reason").fill("Tax audit");
  await confirm(page, "Put on hold");
  await expect(row).toContainText("Tax audit");
  await chooseAction(row, "Release the hold");
  await confirm(page, "Release");
  await expect(row).not.toContainText("On hold");

  await moveToTrash();
  await expect(row).toBeVisible();
  await inspect(page, "trash");
  await row.getByRole("button", { name: "Undelete" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();

  await moveToTrash();
  await row.getByRole("button", { name: "Delete for good" }).click();
  await confirm(page, "Delete for good");
  await expect(page.getByText("The trash is empty")).toBeVisible();
  expect(await snapshotsOf(api, "lifecycle")).toEqual([]);
});

test("retention that a shrunk backup has paused is resumed", async ({ admin: page, api }) => {
  await api.json("PUT", "/jobs/shrinking", { retention: { keepLast: 2 } });
  for (const rows of [900, 900, 900, 900, 900, 1]) await api.upload("shrinking", {}, wholeDump(rows));
  await page.goto("/jobs/shrinking");
  const resume = page.getByRole("button", { name: "Resume", exact: true });
  await resume.click();
  await confirm(page, "Resume retention");
  await expect(resume).toBeHidden();
});

test.describe(() => {
  test.use({ refusals: [500] });

  test("a monitor reaches the oldest of a long list, even without retention's verdicts", async ({ page, api }) => {
    for (let night = 0; night <= 50; night++) await api.upload("long", { name: `night-${night}.txt` }, "rows");
    await page.route("**/retention/preview?*", (route) => route.fulfill({ status: 500 }));
    await page.goto("/jobs/long");
    await signIn(page, (await api.createToken("monitor", "long")).token);
    await page.getByRole("button", { name: "Show more snapshots" }).click();
    await expect(page.locator("tbody tr").last()).toContainText("night-0.txt");
    await expect(page.getByText("Could not learn which snapshots retention keeps")).toBeVisible();
    await expect(page.locator("tbody a")).toHaveCount(0);
  });
});
