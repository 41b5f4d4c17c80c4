import { test as base, expect } from "@playwright/test";
import { Api } from "./api";
import { START_LIMIT_MS, withServer, type Server } from "./server";

// Chromium logs every 401, and that is how the console learns that nobody is signed in.
const NOT_SIGNED_IN = /^Failed to load resource: .* status of 401/;

/** Tests share one server. Each fails if its page logs an error or asks another origin for anything. */
export const test = base.extend<{ api: Api }, { server: Server }>({
  server: [({}, use) => withServer(use), { scope: "worker", timeout: START_LIMIT_MS + 60_000 }],
  baseURL: ({ server }, use) => use(server.origin),
  api: ({ server }, use) => use(new Api(server)),
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const { url } = message.location();
      const expected = NOT_SIGNED_IN.test(message.text()) && url.startsWith(`${server.origin}/api/`);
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
