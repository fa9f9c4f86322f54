// Makes the picture that the README shows.

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { PAGE, launchOptions } from "../tests/chromium.js";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1360, height: 965 } });
await page.goto(PAGE);
await page.getByRole("button", { name: "Hide the welcome" }).click();
await page.waitForSelector('.status[data-status="done"]');
await page.waitForSelector(".chart img:not(.outdated)");
const path = fileURLToPath(new URL("../../docs/workbench.png", import.meta.url));
await page.screenshot({ path, animations: "disabled" });
await browser.close();
