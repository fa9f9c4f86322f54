// Links, copies of the workbench, and the compact view.

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { PAGE, SIMPLE, Workbench, expect, linkTo, test } from "./workbench";

test("a link opens the rule in another browser", async ({ bench, browser }) => {
  await bench.visit();
  await bench.slide("Base points", 4);
  await bench.shows("22.6%");
  const text = await bench.text();
  await bench.button("Share");
  await bench.button("Copy link");
  await expect(bench.dialog).toContainText("Link copied");

  const other = new Workbench(
    await browser.newPage({ viewport: { width: 1280, height: 800 }, isMobile: false }),
    false,
  );
  await other.visit(await bench.clipboard());
  await other.shows("22.6%");
  expect(await other.text()).toBe(text);
  await other.page.close();
});

test("a link opens on the tab and the form that it was made on", async ({ bench, page }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.results("Try a range");
  await page.locator(".study-form input[type=text]").first().fill("3, 5");
  await bench.shows("from 3 to 5");
  await bench.button("Share");
  await bench.button("Copy link");
  await expect(bench.dialog).toContainText("Link copied");
  const link = await bench.clipboard();

  for (const [address, words] of [
    [link, "from 3 to 5"],
    [`${link}).`, "from 3 to 5"],
    [link.replaceAll("&", "&amp;"), "from 3 to 5"],
    [link.replace("tab=sweep", "tab=unknown"), "50.0%"],
  ] as const) {
    await page.goto("about:blank");
    await bench.visit(address);
    await bench.shows(words);
    await page.reload();
    await bench.shows(words);
  }
  for (const end of [-2, link.indexOf("&rule=")]) {
    await page.goto("about:blank");
    await bench.visit(link.slice(0, end));
    await expect(page.getByRole("alert")).toContainText("cut off");
  }
});

test("a link shows the variant that was being edited, and its tab", async ({ bench, page }) => {
  await bench.visit(linkTo(`${SIMPLE}[variants."hard & fast"]\nparameters.target = 6\n`));
  await bench.pane("Settings");
  await page.getByLabel("Editing").selectOption({ index: 1 });
  await bench.results("Was I unlucky?");
  await bench.button("Share");
  await bench.button("Copy link");
  await expect(bench.dialog).toContainText("Link copied");
  const link = await bench.clipboard();

  await page.goto("about:blank");
  await bench.visit(link);
  await expect(page.getByRole("tab", { name: "Was I unlucky?" })).toBeInViewport({ ratio: 0.9 });
  await expect(page.locator(".study-form .chip")).toHaveText("Hard & fast");
  await bench.results("Answer");
  await expect(page.getByText("shown here beside the plain rule")).toBeVisible();
  await bench.shows("16.7%");
});

test("sharing owns up to the rules that stay behind @desktop", async ({ bench, page }) => {
  await bench.visit();
  await bench.openFile("first.toml", SIMPLE);
  await bench.shows("50.0%");
  await bench.openFile("second.toml", SIMPLE.replace("value = 4", "value = 6"));
  await bench.shows("16.7%");
  await bench.results("Compare");
  await bench.button("Share");
  await expect(bench.dialog).toContainText("Nothing is uploaded");
  await expect(bench.dialog).not.toContainText("Your other rules");
  await bench.button("Close");
  await bench.menu("Choose", "first", page.getByRole("group", { name: "Other rules" }));
  await bench.button("Share");
  await expect(bench.dialog).toContainText("Your other rules are not in the link");
});

const frozen = (path: string) =>
  readFile(new URL(`../../tests/data/compatibility/0.2.0/${path}`, import.meta.url), "utf8");

test("links of release 0.2.0 open the same rule and view @desktop", async ({ bench, page }) => {
  const lines = (await frozen("links.txt")).trim().split("\n");
  expect(lines).toHaveLength(4);
  for (const line of lines) {
    const [file = "", fragment = ""] = line.split(" ");
    await page.goto("about:blank");
    await bench.visit(PAGE + fragment);
    await expect(bench.report).toBeVisible();
    await expect(page.locator("main.compact")).toHaveCount(fragment.includes("&view=") ? 1 : 0);
    if (fragment.includes("&view=")) {
      const link = page.getByRole("link", { name: "Open in friction" });
      const address = (await link.getAttribute("href")) ?? "";
      await page.goto("about:blank");
      await bench.visit(address);
    }
    expect(await bench.text()).toBe(await frozen(`desk/${file}`));
  }
});

test("links of release 0.2.0 open the same tab and form @desktop", async ({ bench, page }) => {
  const links = JSON.parse(await frozen("questions.json")) as {
    fragment: string;
    values: string[];
    picks: number;
  }[];
  expect(links).toHaveLength(8);
  for (const { fragment, values, picks } of links) {
    await page.goto("about:blank");
    await bench.visit(PAGE + fragment);
    await expect(bench.report).toBeVisible();
    const tab = new URLSearchParams(fragment.slice(1)).get("tab") ?? "run";
    await expect(page.locator(`#results-${tab}`)).toHaveAttribute("aria-selected", "true");
    const boxes = page.locator(".study-form :is(select, input)");
    const typed = await boxes.evaluateAll((all: HTMLInputElement[]) => all.map((box) => box.value));
    expect(typed).toEqual(expect.arrayContaining(values));
    await expect(page.locator(".study-form .chip")).toHaveCount(picks);
    if (tab === "roll") await expect(page.locator(".study-form")).toContainText("Game 2");
  }
});

test("a copy of the workbench opens with its rule, and can be copied", async ({ bench }, info) => {
  await bench.visit(linkTo(`${SIMPLE}# </script><!-- <script>\n`));
  for (const [target, odds] of [
    [6, "16.7%"],
    [3, "66.7%"],
  ] as const) {
    await bench.slide("Target", target);
    await bench.shows(odds);
    await bench.button("Share");
    const copy = await bench.saved(() => bench.button("Workbench with this rule"));
    expect(copy.bytes.length).toBeLessThan(6_000_000);
    await bench.button("Close");
    // The copy's own rule must win over the one that was open last.
    await bench.openBuiltIn("starter");
    const path = info.outputPath(`${target}-${copy.name}`);
    await writeFile(path, copy.bytes);
    await bench.visit(pathToFileURL(path).href);
    await bench.shows(odds);
  }
  await bench.textHolds("# </script><!-- <script>");
});

test("a blog's readers move the sliders, and nothing is kept", async ({ bench, page }, info) => {
  await bench.visit();
  await bench.button("Share");
  await bench.button("Copy code");
  await expect(bench.dialog).toContainText("Code copied");
  const blog = info.outputPath("blog.html");
  const head = '<!doctype html><meta name="viewport" content="width=device-width">';
  await writeFile(blog, head + (await bench.clipboard()));
  await page.goto(pathToFileURL(blog).href);

  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".report")).toContainText("26.3%");
  await frame.getByRole("slider", { name: "Base points" }).fill("4");
  await expect(frame.locator(".report")).toContainText("39.6%");
  await expect(frame.getByRole("img")).toBeVisible();
  await expect(frame.getByRole("tab")).toHaveCount(0);
  const stored = await frame.locator("body").evaluate(() => Object.keys(localStorage).join());
  expect(stored).not.toMatch(/friction\.(rule|notes)/);

  const link = frame.getByRole("link", { name: "Open in friction" });
  await bench.visit((await link.getAttribute("href")) ?? "");
  await bench.shows("22.6%");
});
