import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { launchOptions, screenshot: "only-on-failure", actionTimeout: 45_000 },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
    {
      // A test that is tagged @desktop has nothing in it that depends on the screen.
      name: "phone",
      grepInvert: /@desktop/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
  ],
});
