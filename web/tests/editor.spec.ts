// The rule's text, and Help.

import { SIMPLE, expect, linkTo, test } from "./workbench";

test("rule text is coloured inside its strings, and typing reaches the forms", async ({
  bench,
  page,
}) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.pane("Rule text");
  const dice = bench.editor.locator(".rule-dice");
  await expect(dice).toHaveText("d6");
  await expect(dice).toHaveCSS("color", "rgb(178, 24, 43)");
  await expect(bench.editor.locator(".code-heading").first()).toHaveText("[parameters]");
  await expect(bench.editor.locator(".code-comment")).toHaveText("# a comment to keep");

  await bench.editor.press("Control+a");
  await page.keyboard.insertText(SIMPLE.replace("value = 4", "value = 5"));
  await bench.shows("33.3%");
  await bench.pane("Settings");
  await expect(bench.slider("Target")).toHaveValue("5");
});

test("a mistake is underlined, with its advice", async ({ bench, page }) => {
  await bench.visit(linkTo(`# 🎲 Général\n${SIMPLE}`));
  await bench.append('easy = "targit < 3"');
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveText("targit");
  await expect(page.getByRole("status", { name: "Mistakes" })).toContainText(/targit.*target/);

  // A slip in the file's layout puts the forms out of use, and they say so.
  await bench.append("\n[oops");
  await bench.pane("Settings");
  await expect(page.getByText("The forms cannot read the rule text")).toBeVisible();
});

test("a slip is underlined, and stands above the results until it is meant", async ({
  bench,
  page,
}) => {
  const slip = `[steps]\ntest = "orders += count(2d6 >= 7)"\n`;
  await bench.visit(linkTo(slip));
  await bench.results();
  const warnings = page.getByRole("complementary", { name: "Warnings" });
  await expect(warnings).toContainText("no die can show 7");
  await bench.press(warnings.getByRole("button", { name: "Go to line 2" }));
  await expect(bench.editor.locator(".cm-lintRange-warning").first()).toContainText("count");

  await bench.editor.press("Control+a");
  await page.keyboard.insertText(`meant = ["count(2d6 >= 7)"]\n${slip}`);
  await expect(page.getByRole("status", { name: "Mistakes" })).toContainText("No mistakes");
  await bench.results();
  await expect(warnings).toHaveCount(0);
});

test("the file's own names are completed, and snippets inserted", async ({ bench, page }) => {
  await bench.visit(linkTo(`${SIMPLE}easy = "3 > 2"`));
  await bench.pane("Rule text");
  await expect(bench.editor.locator(".rule-dice")).toBeVisible();
  await bench.editor.press("Control+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("targ");
  await bench.press(page.getByRole("option", { name: /^target/ }));
  await bench.textHolds('easy = "3 > target"');

  // A snippet of several lines must work in a step that is written on one.
  await bench.editor.press("Control+Home");
  await bench.menu("Insert", /^Reroll/);
  await expect(page.getByText("First put the cursor inside a step")).toBeVisible();
  await bench.editor.locator(".rule-dice").click();
  await bench.menu("Insert", /^Roll for each zone/);
  await bench.textHolds("for z in zones");
  await bench.shows("It passes");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Help has the tutorial, the format and the licences", async ({ bench, page }) => {
  await bench.visit();
  await bench.pane("Help");
  await bench.press(page.getByRole("link", { name: "tutorial" }).first());
  await expect(page.getByRole("article")).toContainText("Club command rule");
  await bench.button("Rule format");
  await bench.press(page.getByRole("link", { name: "Decks of cards" }).first());
  await expect(page.getByRole("heading", { name: "Decks and bags" })).toBeInViewport();
  expect(page.url()).not.toContain("#");
  await bench.button("Licences");
  for (const name of ["preact", "@codemirror/view", "Noto Sans", "tiny-skia"]) {
    await expect(page.getByRole("article")).toContainText(name);
  }
  await expect(page.getByRole("article")).toContainText("TERMS AND CONDITIONS FOR USE");
});

test("the forms and the text keep their place while the results are read @phone", async ({
  bench,
  page,
}) => {
  await bench.visit();
  await bench.append("# here");
  await bench.pane("Settings");
  await bench.group("Army").scrollIntoViewIfNeeded();
  await expect(bench.group("Army")).toBeInViewport();
  await bench.results();
  await bench.pane("Settings");
  await expect(bench.group("Army")).toBeInViewport();
  await bench.pane("Rule text");
  await expect(page.getByText("# here")).toBeInViewport();
});
