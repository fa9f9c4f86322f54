// The first visit, and changing a rule through the forms alone.

import { SIMPLE, expect, linkTo, test } from "./workbench";

test("a first visit is answered, and offers a gallery and a dice box", async ({ bench, page }) => {
  await bench.visit();
  await expect(page.getByRole("button", { name: /^Rules:/ })).toContainText(
    "Command points by zone",
  );
  await bench.shows("33.9%");
  await expect(bench.report.getByRole("img").first()).toBeVisible();

  await bench.press(page.getByRole("button", { name: /^Browse \d+ rules/ }));
  const cards = bench.group("Built-in rules").getByRole("button");
  expect(await cards.count()).toBeGreaterThanOrEqual(12);
  for (const sentence of await cards.locator("span").allTextContents()) {
    expect(sentence).toMatch(/\w+ \w+.*\.$/);
  }
  const box = bench.dialog.getByLabel("A quick dice question");
  await box.fill("2d6 >=");
  await box.press("Enter");
  await expect(bench.dialog.getByRole("alert")).toBeVisible();
  await box.fill("2d6 >= 8");
  await box.press("Enter");
  await bench.shows("41.67% (5/12)");
  await page.getByLabel("A quick dice question").fill("count(5d6 >= 4) >= 4");
  await bench.button("Ask");
  await bench.shows("18.75% (3/16)");
});

test("numbers, a table and the army become a variant, which is compared and saved", async ({
  bench,
  page,
}) => {
  await bench.visit();
  const original = await bench.text();
  await bench.slide("Base points", 4);
  await bench.shows("22.6%");
  await bench.pane("Settings");
  await page.getByRole("radiogroup", { name: "Attack zone" }).getByLabel("right").check();
  await bench.group("Where").getByLabel("3-4: Value").selectOption("right");
  await bench.group("Swing").getByLabel("1: Value").fill("-1");
  await bench.group("Army").getByLabel("left: Units").fill("6");
  await bench.button("Keep changes as a variant");
  await bench.reply("pull");
  await expect(bench.dialog.getByRole("alert")).toContainText("pull");
  await bench.reply("right hook");
  await expect(page.getByLabel("Editing")).toHaveValue("variant:right hook");
  await expect(bench.slider("Base points")).toHaveValue("4");
  await expect(bench.group("Army").getByLabel("left: Units")).toHaveValue("6");

  // The plain rule is as it was, comments and all.
  const lines = (await bench.text()).split("\n");
  expect(original.split("\n").filter((line) => !lines.includes(line))).toEqual([]);

  await bench.results("Compare");
  await expect(bench.report.getByRole("row", { name: /right hook/i }).first()).toBeVisible();
  await bench.finished();
  const picture = await bench.saved(() => bench.button("Save picture"));
  expect(picture.bytes.subarray(1, 4).toString()).toBe("PNG");
  await expect(bench.editor).toHaveCount(0);
});

test("a form's edit changes only its value in the text", async ({ bench, page }) => {
  const text = SIMPLE.replace(
    "[parameters]",
    "[parameters]\nkeen  =  false   # odd spacing",
  ).replace("d6 >=", "d6 + keen >=");
  await bench.visit(linkTo(text));
  await bench.pane("Settings");
  await bench.press(page.getByRole("switch", { name: "Keen" }));
  await page.getByLabel("Target, as a number").fill("7");
  await page.getByLabel("Title", { exact: true }).fill("Ma règle");
  await bench.shows("16.7%");
  await expect(page.getByRole("button", { name: /^Rules:/ })).toContainText("Ma règle");
  await bench.pane("Settings");
  await expect(bench.slider("Target")).toHaveValue("7");
  expect(await bench.text()).toBe(
    text
      .replace("false", "true")
      .replace("value = 4", "value = 7")
      .replace("Simple test", "Ma règle"),
  );
});

test("the player is given a goal, and a way of playing", async ({ bench }) => {
  const text = `[steps]
command = "roll = d6; again = choose(true, false); orders = d6 if again else roll"

[measures]
six = "orders == 6"
`;
  await bench.visit(linkTo(text));
  await bench.pane("Settings");
  const player = bench.group("The player");
  await player.getByLabel("Goal", { exact: true }).selectOption("highest");
  await expect(player.getByLabel("Goal: measure")).toHaveValue("six");
  await bench.shows("30.6%");
  await bench.pane("Settings");
  await player.getByLabel("Goal: measure").selectOption("orders");
  await bench.shows("25.0%");
  await bench.pane("Settings");
  await player.getByRole("radiogroup", { name: "Plays" }).getByLabel("random").check();
  await bench.shows("16.7%");
  expect(await bench.text()).toBe(`${text}\n[player]\ngoal = "highest orders"\nplays = "random"\n`);
});

test("rows and columns are added, renamed, removed and pasted", async ({ bench }) => {
  await bench.visit();
  await bench.pane("Settings");
  const swing = bench.group("Swing");
  await bench.button("Add row", swing);
  await expect(swing.getByLabel("7: Value")).toHaveValue("2");
  await bench.button("Remove 7", swing);
  await expect(swing.getByRole("row")).toHaveCount(6);
  await bench.paste(swing.getByLabel("1: Value"), "0\r\n0\r\n0\r\n0\r\n0\r\n");
  await bench.shows("29.6%");

  await bench.pane("Settings");
  await bench.menu("More for Army", "Paste rows");
  await bench.reply("Zone\tUnits\nleft\t1\ncentre\t2\nright\t3\n");
  await expect(bench.group("Army").getByLabel("centre: Units")).toHaveValue("2");
  await bench.menu("More for Army", "Add a column");
  await bench.reply("morale");
  await bench.menu("More for Army", "Rename the column");
  await bench.reply("spirit");
  await expect(bench.group("Army").getByLabel("left: Spirit")).toBeVisible();
  await bench.menu("More for Army", "Remove the column");
  await expect(bench.group("Army").getByLabel("left: Spirit")).toBeHidden();
  await bench.shows("29.6%");
});

test("cards are counted, added and renamed", async ({ bench }) => {
  await bench.visit();
  await bench.openBuiltIn("tea-break");
  await bench.shows("50.0%");
  await bench.pane("Settings");
  const deck = bench.group("Deck: activation");
  await deck.getByLabel("guards: Count").fill("2");
  await bench.shows("66.7%");
  await bench.pane("Settings");
  await bench.button("Add card", deck);
  await expect(deck.getByRole("row")).toHaveCount(5);
  await expect(deck.getByLabel(/: name$/).last()).toBeFocused();
  await deck
    .getByLabel(/: name$/)
    .last()
    .fill("Hussars");
  await deck
    .getByLabel(/: name$/)
    .last()
    .press("Enter");
  await deck.getByLabel("Hussars: Count").fill("3");
  await bench.textHolds("Hussars = 3");
});

test("a side's named units are edited", async ({ bench, page }) => {
  await bench.visit(
    linkTo(`[steps]
test = "for u in units { orders += d6 >= u.quality }"
[sides.French]
zones.army.units = { Guard = { quality = 4 } }
[sides.Austrians]
zones.army.units = { Landwehr = { quality = 6 } }
[variants.same]
`),
  );
  await bench.pane("Settings");
  await expect(page.getByText("Each side has its own army")).toBeVisible();
  await page.getByLabel("Editing").selectOption("side:French");
  await page.getByLabel("Guard: Quality").fill("2");
  await bench.shows("16.7%");
  await bench.textHolds("Guard = { quality = 2 }");

  await bench.pane("Settings");
  await page.getByLabel("Editing").selectOption("variant:same");
  await page.getByLabel("For which side").selectOption("Austrians");
  await page.getByLabel("Landwehr: Quality").fill("3");
  await bench.shows("33.3%");
  await bench.textHolds("Landwehr = { quality = 6 }");
});

test("a variant is added, edited, reset, renamed and removed", async ({ bench, page }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.pane("Settings");
  await bench.menu("Variants", "New variant");
  await bench.reply("hard");
  await bench.slide("Target", 6);
  await bench.shows("16.7%");
  await expect(page.getByText("shown here beside the plain rule")).toBeVisible();
  await bench.textHolds("target = { value = 4,");

  await bench.pane("Settings");
  await bench.button("Reset Target");
  await expect(bench.slider("Target")).toHaveValue("4");
  await bench.menu("Variants", "Rename this variant");
  await bench.reply("plain again");
  await expect(page.getByLabel("Editing")).toHaveValue("variant:plain again");
  await bench.menu("Variants", "Remove this variant");
  await expect(page.getByLabel("Editing")).toHaveValue("plain");
  expect((await bench.text()).trim()).toBe(SIMPLE.trim());
});

test("a common question is added from the menu, and removed", async ({ bench }) => {
  await bench.visit();
  await bench.pane("Settings");
  await bench.menu("Add a question", "Every zone gets an order");
  await bench.mentions("Every zone gets an order");
  await bench.pane("Settings");
  await bench.button("Remove the question: Every zone gets an order");
  await bench.shows("33.9%");
  await expect(bench.report).not.toContainText("Every zone gets an order");
});

test("a battle's shared deck and its limit on turns are changed in the forms", async ({
  bench,
  page,
}) => {
  test.slow();
  await bench.visit(
    linkTo(`[steps]
shoot = "card = draw(pot); if card >= 5 { win(side) }; shuffle(pot)"
[battle.decks.pot.cards]
1 = 1
5 = 1
[sides.Red]
[sides.Blue]
`),
  );
  await bench.shows("66.7% of games go to Red and 33.3% to Blue");
  await bench.pane("Settings");
  await bench.group("Deck: pot (shared)").getByLabel("1: Count").fill("2");
  await bench.shows("60.0% of games go to Red");
  await bench.pane("Settings");
  await page.getByLabel("Most turns in a game").selectOption("4");
  await bench.shows("Play runs out of turns in 4% of games");
  await bench.results("Watch a game");
  await expect(bench.report).toContainText("Red: shoot");
});
