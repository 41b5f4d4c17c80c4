import { expect } from "@playwright/test";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";

test("a running upload and a failure show by themselves, and lead to the job", async ({ admin: page, api, server }) => {
  await api.upload("orders", { name: "orders.txt" }, "rows");
  await page.goto("/");
  await page.getByRole("searchbox", { name: "Filter jobs" }).fill("ORDER");
  await expect(page.getByRole("region", { name: "Jobs" }).getByRole("row")).toHaveCount(2);
  await expect(page.getByRole("img", { name: "Snapshots of 1 of the last 30 days, failures on 0" })).toBeVisible();

  const upload = request(`${server.origin}/api/v1/jobs/orders/snapshots`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  upload.write(`--\n-- PostgreSQL database dump\n--\n${"a row\n".repeat(500_000)}`);
  const running = page.getByRole("region", { name: "Running now" });
  await expect(running).toContainText(/orders.* received/);
  await once(upload.end(), "response");
  await expect(running).toBeHidden();

  await expect(page.getByRole("heading", { name: /needs? attention/ })).toBeVisible();
  await expect(page.getByRole("img", { name: "failures on 1" })).toBeVisible();
  await inspect(page, "overview");

  await page.getByRole("link", { name: "orders: Backup failed" }).click();
  await expect(page.getByRole("region", { name: "Status" })).toContainText("The last backup failed");
  await page.goBack();
  await expect(page.getByRole("searchbox", { name: "Filter jobs" })).toHaveValue("ORDER");
  await api.upload("orders", { name: "orders.txt" }, "rows");
  await expect(page.getByRole("link", { name: "orders: Backup failed" })).toBeHidden();
});

test("the charts and the forecast draw a month of sizes", async ({ admin: page, api }) => {
  await api.upload("charted", {}, "rows");
  // A month cannot pass in a test. The server's notes are tested on a clock of its own.
  const items = Array.from({ length: 30 }, (_, day) => ({
    time: new Date(Date.now() - (30 - day) * 86_400_000).toISOString(),
    contentBytes: 1e9 * day,
    packBytes: 1e7 * day,
  }));
  await page.route("**/repository/growth", (route) => route.fulfill({ json: { items } }));
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Space" })).toContainText(/Full |Lasts over/);
  await expect(page.locator(".recharts-area-curve")).toHaveCount(2);
  await expect(page.locator(".recharts-bar-rectangle")).toHaveCount(30);
  await inspect(page, "charts");
});

test("the keyboard reaches the search, and a phone has a menu", async ({ admin: page }) => {
  await page.goto("/tasks");
  await expect(page.getByRole("heading", { name: "Tasks", exact: true })).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("report");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/search?name=report");

  await page.setViewportSize({ width: 375, height: 740 });
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("dialog").getByRole("link", { name: "Storage" }).click();
  await expect(page.getByRole("heading", { name: "Storage", exact: true })).toBeVisible();
});
