// Light and dark, touch at 360 px, the keyboard alone, and what axe finds.

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { SIMPLE, expect, linkTo, test } from "./workbench";

async function expectSound(page: Page, screen: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target.join(" ")).join(", ")}`);
  expect.soft(serious, screen).toEqual([]);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, header, .scrolls, .dialog-body")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.id || box.className),
  );
  expect.soft(tooWide, screen).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`every screen fits and passes axe in ${colorScheme}`, async ({ bench, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await bench.visit();
    await bench.finished();
    await expectSound(page, "first visit");
    await bench.openBuiltIn("starter");
    await bench.slide("Turns in a game", 6);
    await expectSound(page, "settings");
    await bench.pane("Help");
    await expectSound(page, "help");
    await bench.pane("Rule text");
    for (const tab of ["Compare", "Try a range", "Tune", "Watch a game", "Was I unlucky?"]) {
      await bench.results(tab);
      await bench.finished();
      await expectSound(page, tab);
    }
    await bench.append("oops");
    await expect(page.locator(".problems .mistake")).toBeVisible();
    await expectSound(page, "a mistake");
    const dialogs = {
      rules: () => bench.rules(),
      share: () => bench.button("Share"),
      download: () => bench.askForReport(),
    };
    for (const [name, open] of Object.entries(dialogs)) {
      await open();
      await expect(bench.dialog.getByRole("button").nth(1)).toBeVisible();
      await expectSound(page, name);
      await bench.button("Close");
    }
    await page.goto("about:blank");
    await bench.visit(`${linkTo(SIMPLE)}&view=compact`);
    await bench.finished();
    await expectSound(page, "compact");
  });
}

test("the page and its charts follow the device's colours, or the user's", async ({
  bench,
  page,
}) => {
  const chartCorner = () =>
    bench.report
      .getByRole("img")
      .first()
      .evaluate(async (image: HTMLImageElement) => {
        await image.decode().catch(() => undefined);
        const canvas = new OffscreenCanvas(8, 8).getContext("2d");
        canvas?.drawImage(image, 0, 0);
        return canvas?.getImageData(2, 2, 1, 1).data[0];
      });
  await bench.visit(linkTo(SIMPLE));
  await expect.poll(chartCorner).toBe(255);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 24, 30)");
  await expect.poll(chartCorner).toBe(20);
  await bench.menu("Menu", "Options");
  await bench.dialog.getByLabel("Appearance").selectOption("Light");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("a finger drags the slider under the answer @phone", async ({ bench, page, context }) => {
  await bench.visit();
  await bench.shows("33.9%");
  const box = await bench.slider("Base points").boundingBox();
  if (!box) throw new Error("The slider is not on screen");
  expect(box.height).toBeGreaterThanOrEqual(36);
  const touch = await context.newCDPSession(page);
  const at = (part: number) => [{ x: box.x + box.width * part, y: box.y + box.height / 2 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0.41) });
  for (const part of [0.5, 0.6, 0.7, 0.78]) {
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(part) });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.locator(".answer")).toContainText("15.1%");
  await bench.button("Next setting");
  await expect(page.getByRole("radiogroup", { name: "Commander's zone" })).toBeVisible();
  await bench.pane("Settings");
  await expect(page.locator(".glimpse")).toContainText("52.2%");
});

test("the keyboard alone changes a rule, keeps a variant and saves a chart", async ({
  bench,
  page,
}) => {
  const { keyboard } = page;
  async function tabTo(target: Locator): Promise<void> {
    await expect(target).toBeAttached();
    for (let presses = 0; presses < 150; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${target.toString()}`);
  }
  async function use(name: string): Promise<void> {
    await tabTo(page.getByRole("button", { name, exact: true }).first());
    await keyboard.press("Enter");
  }

  await bench.visit(linkTo(SIMPLE));
  if (bench.onPhone) await use("Settings");
  await tabTo(bench.slider("Target"));
  await keyboard.press("ArrowRight");
  await use("Keep changes as a variant");
  await expect(bench.dialog.getByRole("textbox")).toBeFocused();
  await keyboard.type("harder");
  await keyboard.press("Enter");
  await expect(page.getByLabel("Editing")).toHaveValue("variant:harder");

  if (bench.onPhone) await use("Results");
  await tabTo(page.getByRole("tab", { name: "Answer" }));
  await keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Compare" })).toBeFocused();
  await expect(bench.report).toContainText("33.3%");
  expect((await bench.saved(() => use("Save picture"))).name).toMatch(/\.png$/);

  // Menus and dialogs give the focus back, and the editor lets it go.
  await use("Menu");
  await keyboard.press("ArrowDown");
  await keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Menu" })).toBeFocused();
  await use("Share");
  await expect(bench.dialog).toBeVisible();
  await keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeFocused();
  if (bench.onPhone) {
    await use("Rule text");
  } else {
    await tabTo(page.getByRole("tab", { name: "Settings" }));
    await keyboard.press("ArrowRight");
  }
  await tabTo(bench.editor);
  await keyboard.press("Tab");
  await expect(bench.editor).not.toBeFocused();
});
