import { defineConfig } from "@playwright/test";

import { launchOptions, viewport } from "./browser.js";

export default defineConfig({
  testMatch: "*.test.js",
  // Tests wait for conditions, so these limits matter only when something is wrong.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions,
    viewport,
    screenshot: "only-on-failure",
    // The page then starts paused, which spares the processor in tests that are not about flight.
    contextOptions: { reducedMotion: "reduce" },
  },
});
