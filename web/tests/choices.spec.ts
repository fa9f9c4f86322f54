// Best play in the results: what the choices are worth, the rules of thumb, and a game's options.

import { expect, linkTo, test } from "./workbench";

/** Keeping a 4 or more and rerolling the rest gives 4.25. A coin gives 3.5. */
const REROLL = `title = "Keep or reroll"
turns = 1

[steps]
throw = '''
roll = d6
again = choose(true, false)
if again { roll = d6 }
orders += roll'''

[player]
goal = "highest orders"
`;

test("the answer says what the choices are worth, and how to play", async ({ bench, page }) => {
  await bench.visit(linkTo(REROLL));
  await bench.shows("a gap of 0.75 in “Orders”, at 4.25 played well and 3.50 at random");
  await bench.shows("The figures assume best play for the highest");
  await bench.finished();
  const chart = page.getByRole("figure").first();
  await chart.scrollIntoViewIfNeeded();
  await expect(chart.getByRole("img")).toHaveAttribute("alt", /played well.*at random/);

  const aids = bench.group("How to play it well");
  await bench.press(aids.getByText("keeps 100% of what the choices are worth"));
  await expect(aids).toContainText("again = choose(true, false)");
  await expect(aids.getByRole("row", { name: /roll = 1/ })).toContainText(/true.*false.*2\.50/);
  await bench.button("Copy the rule of thumb", aids);
  await expect.poll(() => bench.clipboard()).toMatch(/again = (?!choose)/);

  await bench.askForReport();
  const zip = await bench.saved(() => bench.button("Download", bench.dialog));
  expect(zip.bytes.includes("choices.csv")).toBe(true);
});

test("a game shows each option with its figure", async ({ bench }) => {
  await bench.visit(linkTo(REROLL));
  await bench.results("Watch a game");
  await bench.mentions(/chooses again = (true|false), from true \(3\.50\), false \(\d\.00\)/);
  await bench.mentions("It assumes best play from there on.");
});

test("random play is named, and has no rule of thumb", async ({ bench }) => {
  await bench.visit(linkTo(`${REROLL}plays = "random"`));
  await bench.shows("The figures assume random play.");
  await expect(bench.group("How to play it well")).toHaveCount(0);
});
