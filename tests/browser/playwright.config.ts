import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./support/chromium";

export default defineConfig({
  // Each has a server of its own. The first file needs an empty one, and so comes first.
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: chromiumOptions(),
    actionTimeout: 30_000,
    locale: "en-US",
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
  },
});
