// The page's files are byte for byte the command line's.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { GAMES, expect, test } from "./workbench";

function friction(...args: string[]): string {
  const program = process.env.FRICTION;
  if (!program) throw new Error("Name the command-line program in FRICTION");
  return execFileSync(program, args, { encoding: "utf8" });
}

const isCompared = (path: string) => /\.(csv|png)$/.test(path);

function expectSameFiles(zip: Buffer, folder: string): void {
  const theirs = readdirSync(folder, { recursive: true, encoding: "utf8" });
  // The zip holds one folder.
  const ours = new Map(
    Object.entries(unzipSync(zip)).map(([path, bytes]) => [path.replace(/^[^/]*\//, ""), bytes]),
  );
  const files = (paths: string[]) => paths.filter((path) => /\.\w+$/.test(path)).sort();
  expect(files([...ours.keys()])).toEqual(files(theirs));
  expect(theirs.filter(isCompared).length).toBeGreaterThan(1);
  const differing = theirs
    .filter(isCompared)
    .filter((path) => !readFileSync(join(folder, path)).equals(ours.get(path) ?? Buffer.of()));
  expect(differing, folder).toEqual([]);
}

test("every built-in rule gives the same CSV and PNG files @desktop", async ({ bench }, info) => {
  test.slow();
  const listed = JSON.parse(friction("list", "--json")) as { scenarios: { name: string }[] };
  await bench.visit();
  await bench.rules();
  await expect(bench.page.locator("[data-rule]")).toHaveCount(listed.scenarios.length);
  await bench.button("Close");
  for (const { name } of listed.scenarios) {
    await test.step(name, async () => {
      const folder = info.outputPath(name);
      await bench.openBuiltIn(name);
      await bench.askForReport();
      const zip = await bench.saved(() => bench.button("Download", bench.dialog));
      friction("run", name, "--games", GAMES, "--quiet", "--out", folder);
      expectSameFiles(zip.bytes, folder);
    });
  }
});

test("a comparison, with other options, gives the same files", async ({ bench }, info) => {
  await bench.visit();
  await bench.openBuiltIn("starter");
  await bench.results("Compare");
  await bench.shows("%");
  await bench.askForReport();
  await bench.dialog.getByLabel("Size of saved pictures").selectOption("1200x900");
  await bench.dialog.getByLabel("Colours of saved pictures").selectOption("dark");
  await bench.dialog.getByLabel("Spreadsheet files").selectOption("excel-semicolon");
  await bench.dialog.getByLabel("Charts in a report").selectOption("PNG and SVG");
  const zip = await bench.saved(() => bench.button("Download", bench.dialog));
  const flags = ["--size", "1200x900", "--theme", "dark", "--csv", "excel-semicolon", "--svg"];
  const folder = info.outputPath("report");
  friction("compare", "starter", ...flags, "--games", GAMES, "--quiet", "--out", folder);
  expectSameFiles(zip.bytes, folder);
});

test("dice questions give the files of the command odds", async ({ bench }, info) => {
  const questions = ["3d6", "highest(3, 4d6)", "2d6 >= 8"];
  await bench.visit();
  await bench.ask(questions.join("; "));
  await bench.shows("5/12");
  await bench.askForReport();
  const zip = await bench.saved(() => bench.button("Download", bench.dialog));
  const folder = info.outputPath("report");
  friction("odds", ...questions, "--games", GAMES, "--quiet", "--out", folder);
  expectSameFiles(zip.bytes, folder);
});

test("a saved picture is the command line's @desktop", async ({ bench }, info) => {
  await bench.visit();
  await bench.finished();
  const picture = await bench.saved(() => bench.button("Save picture"));
  const folder = info.outputPath("report");
  friction("run", "zonal-command", "--games", GAMES, "--quiet", "--out", folder);
  expect(picture.bytes.equals(readFileSync(join(folder, "charts", picture.name)))).toBe(true);
});
