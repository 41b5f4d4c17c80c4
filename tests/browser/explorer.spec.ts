import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

test("the API explorer renders offline and runs a call", async ({ page, api, server }) => {
  await api.upload("explored", {}, "rows");
  await page.goto("/");
  await page.getByRole("link", { name: "API docs" }).click();

  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  const dialog = page.locator(".modal-ux");
  await dialog.getByRole("textbox").fill(server.adminToken);
  await dialog.getByRole("button", { name: "Apply credentials" }).click();
  await dialog.getByText("Close", { exact: true }).click();

  const listJobs = page.locator("#operations-Jobs-listJobs");
  await listJobs.getByText("List jobs").click();
  await listJobs.getByRole("button", { name: "Try it out" }).click();
  await listJobs.getByRole("button", { name: "Execute" }).click();
  await expect(listJobs.locator(".live-responses-table")).toContainText('"name": "explored"');
});
