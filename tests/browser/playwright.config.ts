import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./support/chromium";

export default defineConfig({
  workers: 1,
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
