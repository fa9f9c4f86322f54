// Files, the list of rules, undo, and that nothing typed is lost.

import { readFileSync } from "node:fs";
import { PAGE, SIMPLE, Workbench, expect, linkTo, test } from "./workbench";

test("a file is opened, kept, renamed, deleted and brought back", async ({ bench, page }) => {
  await bench.visit();
  await bench.openFile(
    "club.toml",
    Buffer.from(`\uFEFF${SIMPLE}`.replaceAll("\n", "\r\n"), "utf16le"),
  );
  await bench.shows("It passes");
  const file = await bench.saved(() => bench.menu("Menu", "Save as a file"));
  expect([file.name, file.bytes.toString()]).toEqual(["club.toml", SIMPLE]);

  await bench.rules();
  await bench.button("Rename club");
  await bench.reply("Tuesday night");
  await bench.button("Delete Tuesday night");
  await expect(bench.group("Your rules")).toBeHidden();
  await bench.button("Bring it back", bench.dialog);
  await bench.button("New rule");
  await bench.shows("Every command can move");

  await page.reload();
  await bench.rules();
  await expect(bench.group("Your rules").getByRole("listitem")).toHaveText([/my-rule/, /Tuesday/]);
  await bench.press(page.getByRole("button", { name: /^Tuesday night/ }));
  await bench.shows("It passes");
});

test("a file of mixed encodings opens with a warning @desktop", async ({ bench, page }) => {
  await bench.visit();
  const stray = Buffer.from("# \x96\n", "latin1");
  await bench.openFile(
    "club.toml",
    Buffer.concat([Buffer.from("# é\n"), stray, Buffer.from(SIMPLE)]),
  );
  await expect(page.getByRole("alert")).toContainText("”, line 2: this file is UTF-8, but");
  await bench.button("Dismiss");
  await bench.shows("It passes");
  expect(await bench.text()).toBe(`# é\n# –\n${SIMPLE}`);
});

test("a file dropped on the editor opens as a rule of its own @desktop", async ({
  bench,
  page,
}) => {
  await bench.visit();
  await bench.append("# mine");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.toml"));
    return transfer;
  }, SIMPLE);
  await bench.editor.dispatchEvent("drop", { dataTransfer });
  await bench.shows("It passes");
  expect(await bench.text()).toBe(SIMPLE);
  await bench.rules();
  await bench.press(page.getByRole("button", { name: /^my-zonal-command/ }));
  expect(await bench.text()).toMatch(/# mine$/);
});

test("undo and redo cover the forms and the text alike", async ({ bench, page }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.slide("Target", 6);
  await bench.shows("16.7%");
  await bench.append("# typed");
  await bench.button("Undo");
  await expect(bench.editor).not.toContainText("# typed");
  await bench.button("Undo");
  expect(await bench.text()).toBe(SIMPLE);
  await (bench.onPhone ? bench.menu("Menu", "Redo") : bench.button("Redo"));
  await bench.shows("16.7%");
  await page.keyboard.press("Control+Shift+z");
  await bench.textHolds("# typed");
});

test("a reload loses nothing, not even what is half typed", async ({ bench, page }) => {
  await bench.visit();
  await bench.append("# typed");
  await bench.results("Try a range");
  await page.getByLabel("setting 1: values").fill("2, 5");
  await bench.pane("Settings");
  await bench.group("Swing").getByLabel("Roll 6: name").fill("6-7");
  await page.reload();
  await bench.textHolds("6-7 = ");
  await bench.textHolds("# typed");
  await bench.results("Try a range");
  await expect(page.getByLabel("setting 1: values")).toHaveValue("2, 5");
});

test("a reload brings back the open rule even if storage was wiped @desktop", async ({
  bench,
  page,
}) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.append("# mine");
  await page.waitForFunction(() => JSON.stringify(history.state).includes("# mine"));
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  expect(await bench.text()).toBe(`${SIMPLE}# mine`);
});

test("two tabs keep each other's typing", async ({ bench, context, isMobile }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.append("# one\n");
  const other = new Workbench(await context.newPage(), isMobile);
  await other.visit();
  await other.append("# two\n");
  await expect(bench.editor).toContainText("# two");
  await bench.append("# three\n");
  await expect(other.editor).toContainText("# three");
  expect(await other.text()).toBe(`${SIMPLE}# one\n# two\n# three\n`);
});

test("a tab that missed another's change keeps both texts @desktop", async ({
  bench,
  context,
  page,
}) => {
  // As a tab does that the browser has put to sleep.
  await page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await bench.visit(linkTo(SIMPLE));
  await bench.append("# one\n");
  const other = new Workbench(await context.newPage(), false);
  await other.visit();
  await other.append("# two\n");
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("# two"));
  await bench.append("# three\n");
  await expect(page.getByText("Another tab changed this rule too")).toBeVisible();
  expect(await bench.text()).toBe(`${SIMPLE}# one\n# three\n`);
  expect(await other.text()).toBe(`${SIMPLE}# one\n# two\n`);
  await other.rules();
  await expect(other.group("Your rules").getByRole("listitem")).toHaveCount(2);
});

test("opening a link leaves the user's rule in the list", async ({ bench, page }) => {
  await bench.visit();
  await bench.append("# mine");
  await page.goto(linkTo(SIMPLE, "my-zonal-command"));
  await bench.shows("It passes");
  await bench.slide("Target", 6);
  await bench.shows("16.7%");
  await expect(page).toHaveURL(PAGE);
  await page.reload();
  await bench.shows("16.7%");
  await bench.rules();
  await expect(bench.group("Your rules").getByRole("listitem")).toHaveCount(2);
  await bench.press(bench.group("Your rules").locator(".own-rule").last());
  await bench.textHolds("# mine");
});

test("a link that arrives just as typing is kept is still opened", async ({ bench, page }) => {
  await bench.visit();
  await bench.append("# mine");
  // The address changes at once, but the page is told only in a later task.
  await page.evaluate(
    async (hash) => {
      location.hash = hash;
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else types within one task
      document.execCommand("insertText", false, "!");
      await Promise.resolve();
      dispatchEvent(new Event("beforeunload"));
    },
    new URL(linkTo(SIMPLE)).hash,
  );
  await bench.shows("It passes");
});

const STORAGE_FAULTS = {
  full() {
    for (let size = 2 ** 23, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler ${count++} ${Math.random()}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
  forbidden() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
};

for (const [fault, cause] of Object.entries(STORAGE_FAULTS)) {
  test(`work outlasts a reload and a link when storage is ${fault}`, async ({ bench, page }) => {
    const script = `(function ${cause.toString()})()`;
    if (fault === "forbidden") await page.addInitScript(script);
    await bench.visit(linkTo(SIMPLE, "first"));
    if (fault === "full") await page.evaluate(script);
    await bench.append("# mine");
    await expect(page.getByRole("alert")).toContainText("storage is full or turned off");
    await page.goto(linkTo(SIMPLE.replace("It passes", "Another"), "second"));
    await bench.shows("Another");
    const [warning] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
    expect(warning.type()).toBe("beforeunload");
    await bench.shows("Another");
    await bench.rules();
    await bench.press(page.getByRole("button", { name: /^first Only in this tab/ }));
    const file = await bench.saved(() => bench.button("Save as a file", page.getByRole("alert")));
    expect(file.bytes.toString()).toBe(`${SIMPLE}# mine`);
  });
}

// This file is what version 1 wrote. Never change it: add one for each new version.
const VERSION_1 = JSON.parse(
  readFileSync(new URL("stored/version-1.json", import.meta.url), "utf8"),
) as {
  text: string;
  fragment: string;
  storage: Record<string, string>;
};

test("stored data and a link of version 1 still open @desktop", async ({ bench, page }) => {
  const later = JSON.stringify({ version: 99, body: "from a later release" });
  const storage = { ...VERSION_1.storage, "friction.rule.later": later, "friction.rule.torn": "{" };
  await bench.visit(linkTo(SIMPLE));
  await page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
  await page.goto("about:blank");
  await bench.visit();
  await bench.shows("Général");
  expect(await bench.text()).toBe(VERSION_1.text);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await bench.results("Try a range");
  await expect(page.getByLabel("setting 1: values")).toHaveValue("3, 5");
  await bench.rules();
  await expect(bench.group("Your rules")).toContainText("from a later release of friction (2)");
  await bench.press(page.locator('[data-rule="starter"]'));
  expect(await page.evaluate(() => localStorage.getItem("friction.rule.later"))).toBe(later);

  await page.goto(PAGE + VERSION_1.fragment);
  await bench.shows("Général");
  expect(await bench.text()).toBe(VERSION_1.text);
});

test("a rule is stored with its version @desktop", async ({ bench, page }) => {
  await bench.visit(linkTo(SIMPLE));
  await bench.append("# mine");
  const stored = await page.evaluate(() =>
    Object.values(localStorage).map((value: string) => JSON.parse(value) as { version: number }),
  );
  expect(stored).toContainEqual(expect.objectContaining({ version: 1, text: `${SIMPLE}# mine` }));
  expect(stored.filter(({ version }) => version !== 1)).toEqual([]);
});
