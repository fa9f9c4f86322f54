// Times the page beside the native program on one thread, on zonal-command.
//
//   FRICTION=../target/release/friction npm run bench [-- ROUNDS]

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { PAGE, launchOptions } from "../tests/chromium.js";
import { simulate, slide, watch } from "./in-page.js";

const ROUNDS = Number(process.argv[2] ?? 7);
/** The simulator's speed is the difference that the extra games make. */
const GAMES = { few: 1000, many: 4_001_000, turns: 24 };

const program = process.env.FRICTION;
if (!program) throw new Error("Name a release build of the program in FRICTION");
const folder = mkdtempSync(join(tmpdir(), "friction-bench-"));

function native(...flags) {
  const args = ["run", "zonal-command", "--threads", "1", "--quiet", "--out", folder, ...flags];
  const start = performance.now();
  execFileSync(program, args.map(String));
  return performance.now() - start;
}

const nativeSimulation = (games) =>
  native(
    "--engine",
    "simulate",
    "--variant",
    "baseline",
    "--no-sweeps",
    "--no-charts",
    "--games",
    games,
  );

const perTurn = (few, many) => ((many - few) * 1e6) / ((GAMES.many - GAMES.few) * GAMES.turns);

const times = {};
const record = (name, time) => (times[name] ??= []).push(time);
const median = (name) => times[name].toSorted((a, b) => a - b)[times[name].length >> 1];

/** Each round has a new browser, so that nothing is compiled beforehand. */
async function pageRound() {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const settled = () => page.waitForSelector('.status[data-status="done"]');
  await page.addInitScript(watch);
  await page.goto(PAGE);
  record("first", await page.evaluate(() => window.firstAnswer));
  await settled();
  record("checked", await page.evaluate(() => window.fullAnswer));
  for (const value of [4, 2, 3]) {
    record(`slide to ${value}`, await page.evaluate(slide, value));
    await settled();
  }
  const [few, many] = await page.evaluate(simulate, [GAMES.few, GAMES.many]);
  record("turn", perTurn(few, many));
  const version = browser.version();
  await browser.close();
  return version;
}

let version;
for (let round = 0; round < ROUNDS; round++) {
  for (const value of [4, 2, 3]) {
    const exact = ["--engine", "exact", "--no-sweeps", "--no-charts", "--set", `base=${value}`];
    record(`native exact at ${value}`, native(...exact));
  }
  record("native run", native());
  record("native turn", perTurn(nativeSimulation(GAMES.few), nativeSimulation(GAMES.many)));
  version = await pageRound();
}
rmSync(folder, { recursive: true });

function row(what, ours, theirs, unit, limit) {
  const ratio = median(ours) / median(theirs);
  const figure = (name) => `${median(name).toFixed(unit === "ns" ? 2 : 0)} ${unit}`;
  const verdict = limit ? `${limit}: ${ratio <= limit ? "met" : "MISSED"}` : "";
  console.log(
    `| ${what} | ${figure(ours)} | ${figure(theirs)} | ${ratio.toFixed(2)} | ${verdict} |`,
  );
}

console.log(`Medians of ${ROUNDS}. Chromium ${version}, ${cpus().length} × ${cpus()[0].model}.\n`);
console.log("| On zonal-command | Page | Native | Ratio | Limit |\n|---|---|---|---|---|");
for (const value of [2, 3, 4]) {
  const what = `Slider to base ${value}, until exact figures and first chart; the exact run`;
  row(what, `slide to ${value}`, `native exact at ${value}`, "ms", 2);
}
row("Loading, until the first answer and chart; the default run", "first", "native run", "ms", 3);
row("Loading, until the simulation has checked it; the default run", "checked", "native run", "ms");
row("The simulator, a turn", "turn", "native turn", "ns", 3);
const megabytes = statSync(new URL(PAGE)).size / 1e6;
console.log(`\nThe page is ${megabytes.toFixed(2)} MB, and its limit is 6.`);
