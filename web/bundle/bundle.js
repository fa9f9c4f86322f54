// Writes dist/friction.html from src/, the engine in generated/, and the docs.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { helpPages } from "./help.js";
import { crates, notices, packages } from "./notices.js";

const MOST_BYTES = 6_000_000;

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "iife",
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    loader: { ".svg": "dataurl" },
    legalComments: "none", // The page holds each licence in full.
    define: { "import.meta.url": '""', ...define },
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

const worker = await bundle("src/engine/worker.ts");
const style = await bundle("src/styles/index.css");
const main = await bundle("src/main.tsx", {
  WORKER_SOURCE: JSON.stringify(worker.text),
  HELP_PAGES: JSON.stringify(helpPages("../docs")),
});
if (/<!--|<\/script/i.test(main.text)) throw new Error("The script would end its own element");

// Only this one script may run, and nothing may be fetched from anywhere.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(main.text).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "img-src blob: data:",
  "style-src 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const engine = gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 });
const licences = notices([
  ...packages([worker, style, main].flatMap(({ inputs }) => inputs)),
  ...crates("web/engine/Cargo.toml", "wasm32-unknown-unknown"),
]).replace(/<(?=\/script|script|!--)/gi, "< ");
const parts = {
  "@policy@": policy,
  "@icon@": `data:image/svg+xml;base64,${readFileSync("src/icon.svg", "base64")}`,
  "<!-- style -->": `<style data-part>${style.text}</style>`,
  "<!-- scripts -->": [
    `<script data-part type="text/plain" id="licences">${licences}</script>`,
    `<script data-part type="text/plain" id="engine">${engine.toString("base64")}</script>`,
    `<script data-part>${main.text}</script>`,
  ].join("\n"),
};
const marks = new RegExp(Object.keys(parts).join("|"), "g");
const page = readFileSync("src/page.html", "utf8").replace(marks, (mark) => parts[mark]);

const size = Buffer.byteLength(page);
if (size >= MOST_BYTES) throw new Error(`The page is ${size} bytes, and must stay under 6 MB`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/friction.html", page);
console.log(`Wrote dist/friction.html: ${(size / 1e6).toFixed(2)} MB`);
