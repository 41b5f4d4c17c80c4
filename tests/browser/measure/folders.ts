import type { Page } from "@playwright/test";
import { test } from "../support/fixtures";
import { uploadTree } from "../support/trees";

const ROUNDS = 9;

test("opening a small and a large folder", async ({ admin, api }) => {
  const folders = [100, 100_000].map((entries) => ({ entries, job: `of-${entries}`, timesMs: [] as number[] }));
  for (const { entries, job } of folders) {
    const members = Array.from({ length: entries }, (_, at) => ({ path: `scans/scan-${at}.txt`, content: `${at}` }));
    await uploadTree(api, job, members);
  }
  // A page of its own, since the fixture's intercepts every request.
  const page = await admin.context().newPage();
  for (let round = 0; round < ROUNDS; round++) {
    for (const { job, timesMs } of round % 2 ? [...folders].reverse() : folders) timesMs.push(await open(page, job));
  }
  for (const { entries, timesMs } of folders) {
    const median = [...timesMs].sort((a, b) => a - b)[ROUNDS >> 1];
    console.log(`${entries} entries: median ${median} ms of ${timesMs.join(", ")}`);
  }
});

/** Milliseconds from the click to the end of the first frame with rows. Loading the page empties its cache. */
async function open(page: Page, job: string): Promise<number> {
  await page.goto(`/jobs/${job}/files`);
  const folder = page.getByRole("link", { name: "scans", exact: true });
  await folder.waitFor();
  // Past the refresh that follows the connection of live events.
  await page.waitForTimeout(1500);
  return folder.evaluate(async (link: HTMLElement) => {
    const startMs = performance.now();
    link.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("td a[title^=scan-]"));
    await new Promise((painted) => setTimeout(painted));
    return Math.round(performance.now() - startMs);
  });
}
