import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { signIn } from "./support/signIn";

test("an append token is told that it can only add backups", async ({ page, api }) => {
  await page.goto("/");
  await signIn(page, (await api.createToken("append", "db-*")).token);
  await expect(page.getByRole("heading", { name: "This token can only add backups" })).toBeVisible();
});

test("a first backup appears by itself, and a monitor token is offered no download", async ({ page, api, server }) => {
  await page.goto("/");
  await signIn(page, (await api.createToken("monitor", "wiki")).token);
  await expect(page.getByText(`${server.origin}/api/v1/jobs/wiki/snapshots`)).toBeVisible();

  await api.upload("wiki", { name: "pages.txt" }, "pages");
  await page.getByRole("link", { name: "wiki" }).click();
  await expect(page.getByText("pages.txt")).toBeVisible();
  await expect(page.getByRole("link", { name: "Download" })).toHaveCount(0);
});

test("a sign-in that ends returns to the form and keeps the address", async ({ page, api, server }) => {
  await api.upload("billing.eu", { name: "invoices.txt" }, "invoices");
  const reader = await api.createToken("read", "billing.eu");
  await page.goto("/jobs");
  await signIn(page, reader.token);
  const job = page.getByRole("link", { name: "billing.eu" });
  await expect(job).toBeVisible();

  await api.revokeToken(reader.id);
  await job.click();
  await signIn(page, server.adminToken);
  await expect(page.getByText("invoices.txt")).toBeVisible();

  await page.reload();
  await expect(page.getByText("invoices.txt")).toBeVisible();
});
