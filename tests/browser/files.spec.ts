import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { download } from "./support/page";
import { uploadSite } from "./support/site";
import { uploadTree } from "./support/trees";

const HTML = `<img src=x onerror="alert('$HOME')">`;

test("deep links and the back button keep the snapshot and the folder", async ({ admin: page, api }) => {
  const [, second] = await uploadSite(api, "linked");
  const ledger = page.getByRole("link", { name: "linked-ledger.xlsx", exact: true });
  await page.goto(`/jobs/linked/files?snapshot=${second}&path=accounts`);
  await expect(ledger).toBeVisible();
  await page.getByRole("button", { name: "Snapshot: newer" }).click();
  await expect(page.getByRole("link", { name: /^prices/ })).toBeVisible();
  await expect(ledger).toBeHidden();
  await page.getByRole("link", { name: "All files" }).click();
  await expect(page.getByRole("row", { name: "current" })).toContainText("→ public");
  await page.goBack();
  await page.goBack();
  await ledger.click();
  await expect(page.getByText("This file is binary")).toBeVisible();

  await page.goto("/jobs/linked/file?path=accounts/linked-ledger.xlsx");
  await expect(page.getByRole("region", { name: "Details" })).toContainText("310,000 bytes");
  await expect(page.getByRole("region", { name: "Versions" })).toContainText("Deleted");
});

test("two snapshots, and two versions of a file, are compared line by line", async ({ admin: page, api }) => {
  const [first] = await uploadSite(api, "changed");
  const changes = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  const expectPortChanged = async () => {
    await expect(page.getByRole("deletion")).toHaveText("-port = 8080");
    await expect(page.getByRole("insertion")).toHaveText("+port = 9090");
  };
  await page.goto("/jobs/changed/changes");
  await expect(changes).toContainText([
    /Removed.*changed-ledger.*310\skB/,
    /Metadata.*deploy.sh.*0644 → 0755/,
    /Added.*news.txt/,
    /Modified.*settings.ini/,
  ]);
  await page.getByLabel("From", { exact: true }).selectOption(first);
  await expect(changes.filter({ hasText: "ledger" })).toContainText("300 kB");
  await page.getByRole("button", { name: "Compare text" }).click();
  await expectPortChanged();
  await inspect(page, "changes");

  await page.getByRole("link", { name: "settings.ini" }).click();
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("port = 9090");
  await inspect(page, "file");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expectPortChanged();
});

test("odd names show as text, and download", async ({ admin: page, api }) => {
  const names = [
    { path: HTML, shown: HTML },
    { path: "two\nlines.txt", shown: "two\\nlines.txt" },
    { path: "photo\u202Egpj.exe", shown: "photo\\u202Egpj.exe" },
    { path: Buffer.from("caf\xE9 100%.txt", "latin1"), shown: "caf\\xE9 100%.txt" },
  ].map((name, at) => ({ ...name, content: `File ${at}` }));
  await uploadTree(api, "odd", names);
  await page.goto("/jobs/odd/files");
  for (const { shown, content } of names) {
    const saved = await download(page, page.getByRole("link", { name: `Download ${shown}` }));
    expect(saved.bytes.toString()).toBe(content);
    await page.getByRole("link", { name: shown, exact: true }).click();
    await expect(page.getByRole("navigation", { name: "Path" })).toContainText(shown);
    await expect(page.getByRole("region", { name: "Preview" })).toContainText(content);
    await page.goBack();
  }
});

test("a stored page is shown as its source, and only its beginning", async ({ admin: page, api }) => {
  const content = `<h1>Stored</h1>${HTML}\n${"<p>More of the same page</p>\n".repeat(10_000)}The end`;
  await uploadTree(api, "paged", [{ path: "index.html", content }]);
  await page.goto("/jobs/paged/file?path=index.html");
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("Only the first 256 KiB");
  expect(await preview.locator("pre").textContent()).toBe(content.slice(0, 256 * 1024));
  await expect(preview.locator("h1, img")).toHaveCount(0);

  const link = page.getByRole("link", { name: "Download" }).first();
  // As when the address is opened directly.
  await link.evaluate((element) => {
    element.removeAttribute("download");
  });
  expect((await download(page, link)).bytes.toString()).toBe(content);
  await expect(preview).toBeVisible();
});

test("a large folder loads a page at a time, and draws few rows", async ({ admin: page, api }) => {
  const members = Array.from({ length: 20_000 }, (_, at) => ({ path: `scan-${String(at).padStart(5, "0")}` }));
  await uploadTree(api, "large", members);
  let listings = 0;
  page.on("request", (request) => (listings += Number(request.url().includes("/entries?"))));
  const rows = page.getByRole("row");
  await page.goto("/jobs/large/files");
  await page.getByLabel("Select scan-00000").click();
  expect(listings).toBe(1);

  const far = page.getByLabel("Select scan-01199");
  await expect(async () => {
    await page.evaluate(() => {
      scrollTo(0, Math.min(document.body.scrollHeight, 1199 * 44));
    });
    await expect(far).toBeAttached({ timeout: 250 });
  }).toPass();
  expect(await rows.count()).toBeLessThan(60);
  await far.click({ modifiers: ["Shift"] });
  await expect(page.getByText("1,200 selected")).toBeInViewport();
  await expect(page.getByRole("button", { name: "Download zip" })).toBeDisabled();

  await page.getByLabel("Name begins with").fill("scan-1999");
  await expect(rows).toHaveCount(11);
  await expect(rows.last()).toContainText("scan-19999");
});
