import { test as base, expect, type Page } from "@playwright/test";
import { Api } from "./api";
import { START_LIMIT_MS, withServer, type Server } from "./server";

const REFUSAL = /^Failed to load resource: .* status of (\d+)/;
// This is how the console learns that nobody is signed in.
const NOT_SIGNED_IN = 401;

interface Fixtures {
  api: Api;
  /** A page on which the admin is signed in. */
  admin: Page;
  /** The statuses, besides 401, that the test provokes. Chromium logs each as an error. */
  refusals: number[];
}

/** Tests share one server. Each fails if its page logs an error or asks another origin for anything. */
export const test = base.extend<Fixtures, { server: Server }>({
  server: [({}, use) => withServer(use), { scope: "worker", timeout: START_LIMIT_MS + 60_000 }],
  baseURL: ({ server }, use) => use(server.origin),
  api: ({ server }, use) => use(new Api(server)),
  refusals: [[], { option: true }],
  admin: async ({ page, server }, use) => {
    await page.request.post("/api/v1/session", { headers: { Authorization: `Bearer ${server.adminToken}` } });
    await use(page);
  },
  page: async ({ page, server, refusals }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const { url } = message.location();
      const status = Number(REFUSAL.exec(message.text())?.[1]);
      const expected = [NOT_SIGNED_IN, ...refusals].includes(status) && url.startsWith(`${server.origin}/api/`);
      if (message.type() === "error" && !expected) faults.push(`${message.text()} (${url})`);
    });
    await page.route(
      (url) => url.origin !== server.origin,
      (route) => {
        faults.push(`Asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});
