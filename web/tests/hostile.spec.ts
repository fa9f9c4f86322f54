// A broken, huge or hostile link, file or paste gets a clear message, runs no script and loses no
// work. Any script that did run would log an error, which fails the test.

import { readFileSync } from "node:fs";
import { PAGE, SIMPLE, expect, linkTo, test, type Workbench } from "./workbench";

const HOSTILE = readFileSync(new URL("../../tests/browser/hostile.toml", import.meta.url), "utf8");
const MARKUP = `<img src=x onerror="console.error('ran')">`;
const MINE = `${SIMPLE}# mine`;

async function startWork(bench: Workbench): Promise<void> {
  await bench.visit(linkTo(SIMPLE));
  await bench.append("# mine");
}

async function expectRefusal(bench: Workbench, words: string | RegExp): Promise<void> {
  await expect(bench.page.getByRole("alert")).toContainText(words);
  await bench.button("Dismiss");
  expect(await bench.text()).toBe(MINE);
}

test("bad links are refused", async ({ bench, page }) => {
  await startWork(bench);
  const links: [string, string][] = [
    [linkTo(HOSTILE).slice(0, -40), "cut off"],
    [`${PAGE}#rule=1.%00%FF<script>`, "damaged"],
    [`${PAGE}#rule=`, "damaged"],
    [`${PAGE}#rule=99.AAAA`, "newer friction"],
    [linkTo(Buffer.alloc(200_000_000, "#")), "larger than 4 MB"],
  ];
  for (const [link, words] of links) {
    await page.goto(link);
    await expectRefusal(bench, words);
  }
  await page.goto("about:blank");
  await page.goto(`${PAGE}#rule=1.AAAA`);
  await expectRefusal(bench, "The link did not open");
});

test("bad files are refused, or opened beside the user's work", async ({ bench, page }) => {
  await startWork(bench);
  await bench.openFile("huge.toml", Buffer.alloc(6_000_000, "#"));
  await expectRefusal(bench, "4 MB");
  await bench.openFile(
    "photo.png",
    readFileSync(new URL("../../docs/workbench.png", import.meta.url)),
  );
  await expectRefusal(bench, "did not open");

  await bench.openFile("deep.toml", `x = ${"[".repeat(100_000)}`);
  await expect(page.getByRole("alert").last()).toContainText(/line 1/);
  await bench.openFile("endless.toml", '[steps]\nspin = "repeat until orders < 0 { orders = 1 }"');
  await expect(page.getByRole("alert")).toContainText(/loop|repeat/);
  await bench.rules();
  await bench.press(page.getByRole("button", { name: /^shared/ }));
  expect(await bench.text()).toBe(MINE);
});

test("bad pastes are refused", async ({ bench }) => {
  await startWork(bench);
  await bench.paste(bench.editor, "# padding\n".repeat(500_000));
  await expectRefusal(bench, "4 MB");

  await bench.openBuiltIn("zonal-command");
  const before = await bench.text();
  await bench.pane("Settings");
  const name = bench.group("Swing").getByLabel("Roll 1: name");
  for (const text of [`${MARKUP}\t1\t2\t3\n"\t\t\n]]\t[`, "1\t1\n".repeat(1_500_000)]) {
    await bench.paste(name, text);
    await expect(bench.page.getByRole("alert")).toBeVisible();
    await bench.button("Dismiss");
  }
  expect(await bench.text()).toBe(before);
});

test("a rule's words stay words everywhere", async ({ bench, page }) => {
  const expectNoMarkup = async () => {
    await expect(page.locator('#app :is(script, iframe, img:not([src^="blob:"]))')).toHaveCount(0);
    const tooWide = await page.evaluate(() =>
      [...document.querySelectorAll("html, .scrolls, .dialog-body, header")]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => box.id || box.className),
    );
    expect(tooWide).toEqual([]);
  };
  await bench.visit(linkTo(HOSTILE, `../${MARKUP}`));
  await bench.shows("</td></table> [b]Plenty[/b]");
  await expect(page.getByRole("button", { name: /^Rules:/ })).toContainText("<script>");
  await bench.button("Edit title");
  await page.getByLabel("Title", { exact: true }).last().fill(`</text>${MARKUP}`);
  const svg = await bench.saved(() => bench.button("Save SVG"));
  expect(svg.bytes.toString()).not.toMatch(/<img|<script/);
  for (const tab of [
    "Compare",
    "Try a range",
    "Tune",
    "Watch a game",
    "Was I unlucky?",
    "Answer",
  ]) {
    await bench.results(tab);
    await expect(page.locator(".report:not(.stale)")).toBeVisible();
    await expectNoMarkup();
  }
  await bench.pane("Settings");
  await page.getByLabel("Editing").selectOption("variant:<script>");
  await expect(page.locator(".settings textarea")).toHaveValue(/^<\/script>/);
  await expectNoMarkup();
  await bench.append("# mine");
  await bench.rules();
  await expectNoMarkup();
  const file = await bench.saved(() => bench.button("Save as a file"));
  expect(file.name).toMatch(/^img[^/<>"]*\.toml$/);
});

test("a huge rule leaves the page usable @desktop", async ({ bench }) => {
  const rows = Array.from({ length: 9000 }, (_, index) => `${index + 1} = ${index % 3}`);
  await bench.visit();
  await bench.openFile(
    "big.toml",
    `[steps]\ns = "orders += t[d9000]"\n[tables.t]\n${rows.join("\n")}`,
  );
  await expect(
    bench.page.getByRole("button", { name: "Show more of the 9000 rows" }),
  ).toBeVisible();
  expect(await bench.group("T").getByRole("row").count()).toBeLessThan(300);
  await bench.shows("33.3%");
});
