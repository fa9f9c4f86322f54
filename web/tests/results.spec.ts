// Compare, sweep, tune, a game and luck, and what can be done with charts and tables.

import { SIMPLE, expect, linkTo, test } from "./workbench";

test("compare ranks the chosen variants and rules", async ({ bench, page }) => {
  await bench.visit();
  await bench.results("Compare");
  const line = (name: string) => page.getByRole("group", { name, exact: true });
  await bench.menu("Choose", "Some zone waits three turns running", line("Questions"));
  const rows = bench.report.getByRole("table").first().getByRole("row");
  await bench.shows(/riding commander.*51\.3%/is);
  await bench.menu("Choose", "Pull", line("Variants"));
  await bench.menu("Add", "Couriers", line("Variants"));
  await page.getByRole("combobox", { name: "Against" }).selectOption("couriers");
  await expect(rows).toHaveText([/./, /./, /./]);
  await expect(rows.filter({ hasText: "Pull" })).toContainText(/98\.1%.*\+18\.\d/);

  await bench.button("Leave out Pull");
  await bench.button("Leave out Couriers");
  await bench.menu("Choose", "My command rule", line("Other rules"));
  await expect(rows.filter({ hasText: /great captain/i })).toHaveCount(1);
});

test("a range is tried for one setting, and for two", async ({ bench, page }) => {
  await bench.visit();
  await bench.results("Try a range");
  await bench.mentions("46.7%");
  await page.getByLabel("setting 1: values").fill("5..");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("setting 1: values").fill("2, 5");
  await bench.mentions("17.9%");
  await expect(bench.report).not.toContainText("46.7%");
  await bench.button("Add a setting");
  await page.getByLabel("setting 2", { exact: true }).selectOption("Orders the attack needs");
  await bench.mentions(/Orders the attack needs|need/);
  await expect(bench.report.getByRole("img").first()).toBeVisible();
});

test("tune finds a setting, which is kept as a variant", async ({ bench, page }) => {
  await bench.visit();
  await bench.results("Tune");
  await page.getByLabel("wish 1", { exact: true }).selectOption("stall.left");
  await page.getByLabel("wish 1: how").selectOption("at most");
  await page.getByLabel("wish 1: target").fill("1%");
  await bench.button("Add a wish");
  await page.getByLabel("wish 2", { exact: true }).selectOption("base");
  await bench.shows("None of 6 settings meets the limit");
  await expect(page.getByRole("button", { name: "Keep the best as a variant" })).toHaveCount(0);

  await page.getByLabel("wish 1: target").fill("25%");
  await bench.shows("22.6%");
  await bench.button("Keep the best as a variant");
  await bench.reply("tuned");
  await bench.pane("Settings");
  await page.getByLabel("Editing").selectOption("variant:tuned");
  await expect(bench.slider("Base points")).toHaveValue("4");
});

test("a game is shown roll by roll, and another can be rolled", async ({ bench, page }) => {
  await bench.visit();
  await bench.results("Watch a game");
  await expect(page.getByRole("heading", { name: /^Turn \d+$/ })).toHaveCount(24);
  await bench.mentions(/d6 rolls \d/);
  const first = await bench.report.textContent();
  await bench.button("Roll another game");
  await expect(bench.report).not.toHaveText(first ?? "");
  await expect(page.getByRole("heading", { name: /^Turn \d+$/ })).toHaveCount(24);
});

test("luck gives the chance of a game", async ({ bench, page }) => {
  await bench.visit();
  await bench.results("Was I unlucky?");
  await bench.finished();
  await page.getByLabel("fact 1", { exact: true }).selectOption("drought.left");
  await expect(bench.status).toContainText("Fill in the form");
  await page.getByLabel("fact 1: value").fill("6");
  await bench.shows("51 games");
  await bench.askForReport();
  const zip = await bench.saved(() => bench.button("Download", bench.dialog));
  expect(zip.bytes.includes("luck.csv")).toBe(true);
});

test("a game that was logged turn by turn is charted against all games", async ({
  bench,
  page,
}) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.results("Was I unlucky?");
  await page.getByLabel("fact 1", { exact: true }).selectOption("passes");
  const log = page.getByLabel("fact 1: value");
  await log.fill("no, no, yes");
  await bench.shows("a count of 1 or fewer in 3 turns comes once in 2 games (50.0%)");
  await expect(page.getByRole("figure").getByRole("img")).toHaveAttribute(
    "alt",
    /Turn 3: 1 against 1.5/,
  );
  await page.getByLabel("fact 1", { exact: true }).selectOption("orders");
  await log.fill("1, 7");
  await bench.shows("7 cannot come on turn 2");
  await log.fill("1, x");
  await expect(page.getByRole("alert")).toContainText("turn 2");
  await log.fill("0, 0, 0, 0");
  await bench.shows("once in 16 games");
  await expect(page.getByRole("figure")).toHaveCount(2);
  await bench.askForReport();
  const zip = await bench.saved(() => bench.button("Download", bench.dialog));
  expect(zip.bytes.includes("luck-turns.csv")).toBe(true);
  expect(zip.bytes.includes("charts/luck-orders-total.png")).toBe(true);
});

test("dice questions stand side by side, and become a rule when it is changed", async ({
  bench,
  page,
}) => {
  await bench.visit();
  await bench.ask("3d6; highest(3, 4d6)");
  await bench.shows("10.50 (21/2) on average");
  await bench.shows("12.24 (15869/1296) on average");
  const atLeast = bench.report.getByRole("table", { name: "The chance of at least each value" });
  await expect(atLeast.getByRole("row").last()).toHaveText("180.46% (1/216)1.62% (7/432)");
  await expect(page.getByRole("figure")).toHaveCount(2);

  const box = page.getByLabel("A quick dice question");
  await box.fill("3d6; 2d6 + bonus");
  await bench.shows("(15869/1296)");
  await box.press("Enter");
  await expect(page.getByRole("alert")).toContainText("bonus means nothing");
  const selected = (input: HTMLInputElement) => [input.selectionStart, input.selectionEnd];
  expect(await box.evaluate(selected)).toEqual([11, 16]);

  await box.fill("8");
  await box.press("Enter");
  await expect(page.getByLabel("Warnings")).toContainText("rolls no dice");

  await box.fill("2d6 >= 8");
  await box.press("Enter");
  await bench.shows("5/12");
  await bench.append("# mine");
  await bench.shows("41.7% of turns");
});

test("a chart is drawn for its width, retitled, saved, copied and read", async ({
  bench,
  page,
}) => {
  await bench.visit();
  await bench.finished();
  const chart = page.getByRole("figure").first();
  const scale = () =>
    chart.getByRole("img").evaluate((image: HTMLImageElement) => image.naturalWidth / image.width);
  if (bench.onPhone) {
    // A phone has a layout of its own, which is taller than it is wide.
    const shape = await chart.getByRole("img").evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      return image.height / image.width;
    });
    expect(shape).toBeGreaterThan(1);
  } else {
    await expect.poll(scale).toBeCloseTo(1, 1);
  }
  await page.setViewportSize({ width: bench.onPhone ? 700 : 1000, height: 740 });
  await expect.poll(scale).toBeCloseTo(1, 1);

  await bench.button("Edit title", chart);
  await chart.getByLabel("Title", { exact: true }).fill("My own words");
  await expect(chart.getByRole("img")).toHaveAttribute("alt", /^My own words/);
  const svg = await bench.saved(() => bench.button("Save SVG", chart));
  expect(svg.bytes.toString()).toMatch(/>\s*My own words\s*<\/text>/);
  const { bytes } = await bench.saved(() => bench.button("Save picture", chart));
  expect([bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual([1600, 900]);

  await bench.button("Copy picture", chart);
  await expect(page.getByText("Picture copied")).toBeVisible();
  const kinds = await page.evaluate(async () => (await navigator.clipboard.read())[0]?.types);
  expect(kinds).toEqual(["image/png"]);
  await bench.button("Figures", chart);
  await expect(chart.getByRole("table")).toContainText(/Baseline26(\.3)?%/);

  // The last chart is drawn only once it is scrolled to.
  await page.getByRole("figure").last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("figure").last().getByRole("img")).toBeVisible();
});

test("a table is copied for a forum", async ({ bench }) => {
  await bench.visit(linkTo(`${SIMPLE}[variants.hard]\nparameters.target = 6`));
  await bench.finished();
  await bench.menu("Copy", "BBCode");
  await expect.poll(() => bench.clipboard()).toMatch(/\[table\].*16\.7%/s);
});
