// Exact figures first, progress and stopping, stale results, crashes, and no network.

import { allowMeddling, meddle, release, untilHeld } from "./meddling";
import { SIMPLE, expect, linkTo, test } from "./workbench";

test("exact figures come first, and the simulation follows", async ({ bench, page }) => {
  await allowMeddling(page, { hold: "full" });
  await bench.visit();
  await bench.shows("33.9%");
  await expect(bench.report.getByRole("img").first()).toBeVisible();
  await expect(bench.status).toContainText("Exact odds. Checking by simulation");
  await untilHeld(page);
  await release(page);
  await bench.finished();
  await bench.mentions("2,000 games");
  await expect(page.locator('[data-chart^="sweep-base-points"]')).toBeAttached();
});

test("figures that cannot be solved sharpen on screen @desktop", async ({ bench, page }) => {
  await allowMeddling(page, { hold: "full" });
  await bench.visit();
  await bench.openBuiltIn("command-cards");
  await expect(bench.status).toContainText("A first estimate. Sharpening");
  await bench.mentions("1,000 games");
  await release(page);
  await bench.finished();
  await bench.mentions("2,000 games");
  await expect(bench.status).toContainText("simulated");
});

test("long work shows progress, leaves the page alive, and stops", async ({ bench, page }) => {
  await bench.visit();
  await bench.menu("Menu", "Options");
  await bench.dialog.getByLabel("Games to simulate").selectOption("100 million");
  await bench.button("Close");
  await expect(bench.status.locator("progress[value]")).toBeVisible();

  // Charts, forms and exact figures all go on meanwhile.
  await bench.saved(() => bench.button("Save picture"));
  await bench.slide("Base points", 4);
  await bench.shows("22.6%");
  await expect(bench.status.locator("progress[value]")).toBeVisible();

  await bench.button("Stop");
  await expect(bench.status).toContainText("The simulation was stopped");
  await expect(bench.status.getByRole("progressbar")).toBeHidden();
  await bench.button("Carry on");
  await expect(bench.status.locator("progress[value]")).toBeVisible();
  await bench.button("Stop");

  await bench.askForReport();
  await bench.button("Download", bench.dialog);
  await expect(bench.dialog.locator("progress[value]")).toBeVisible();
  await bench.button("Stop", bench.dialog);
  await bench.dialog.getByLabel("Games to simulate").selectOption("2,000");
  await bench.button("Close");
  await bench.finished();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("results that are out of date look it", async ({ bench, page }) => {
  await allowMeddling(page);
  await bench.visit(linkTo(SIMPLE));
  await bench.finished();
  const chart = bench.report.getByRole("img").first();
  await meddle(page, { hold: "first" });
  await bench.slide("Target", 6);
  await bench.results();
  await expect(bench.status).toContainText("out of date");
  await expect(page.locator(".report.stale")).toContainText("50.0%");
  if (!bench.onPhone) await expect(chart).toHaveCSS("opacity", "0.35");
  await untilHeld(page);
  await release(page);
  await bench.shows("16.7%");
  await expect(chart).toHaveCSS("opacity", "1");
});

test("a late answer never replaces a newer one", async ({ bench, page }) => {
  await allowMeddling(page, { hold: "full", overtake: true });
  await bench.visit(linkTo(SIMPLE));
  await untilHeld(page);
  await bench.slider("Target").fill("6");
  await bench.shows("16.7%");
  // By the time that the next full run is held, the late one has long been delivered.
  await page.waitForFunction(() => document.querySelector(".status progress"));
  await untilHeld(page);
  await expect(bench.report).not.toContainText("50.0%");
  await expect(bench.report).not.toHaveClass(/stale/);
});

test("the last good results stay while the text has a mistake", async ({ bench, page }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.shows("50.0%");
  await bench.append('slip = "ordrs > 1"');
  await bench.results();
  await expect(bench.status).toContainText("last good results");
  await expect(page.locator(".report.stale")).toContainText("50.0%");
  await expect(bench.report.getByRole("img").first()).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("ordrs");
  await bench.button("Go to line 12", page.getByRole("alert"));
  await expect(bench.editor).toBeFocused();
  await page.keyboard.press("Control+z");
  await bench.shows("50.0%");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a crash gives a message and a fresh worker", async ({ bench, page }) => {
  await allowMeddling(page);
  await bench.visit(linkTo(SIMPLE));
  await bench.finished();
  await meddle(page, { crash: "study" });
  await bench.slider("Target").fill("6");
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await bench.button("Try again");
  await bench.shows("16.7%");

  await meddle(page, { crash: "edit" });
  await bench.slider("Target").fill("2");
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await expect(bench.slider("Target")).toHaveValue("6");
  await bench.slider("Target").fill("3");
  await bench.shows("66.7%");
  await expect(page.getByRole("alert")).toHaveCount(0);

  // The report dies with its worker, and is worked out again for the next picture.
  await bench.finished();
  await meddle(page, { crash: "chartPng" });
  await bench.button("Save picture");
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await bench.button("Dismiss");
  expect((await bench.saved(() => bench.button("Save picture"))).name).toMatch(/\.png$/);
});

test("the content security policy forbids the network @desktop", async ({ bench, page }) => {
  await bench.visit();
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/https?:|\*|'self'|connect-src|'unsafe-eval'/);
  // The policy stops this before it leaves the page, and the name is one that never exists.
  const violated = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("https://forbidden.invalid/").catch(() => undefined);
      }),
  );
  expect(violated).toBe("connect-src");
});
