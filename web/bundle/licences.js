// Gathers the licence notices of everything that goes into the page.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Where there is a choice of licences, the short one will do. */
function noticesIn(folder) {
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright)/i.test(entry.name))
    .map(({ name }) => name);
  const short = files.filter((name) => !/apache/i.test(name));
  return (short.length > 0 ? short : files).map((name) => readFileSync(join(folder, name), "utf8"));
}

function packages(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(folders.filter(Boolean))]
    .sort()
    .map((folder) => [folder.split("node_modules/").at(-1), noticesIn(folder)]);
}

/** `list` has a line for each of the engine's crates, whose sources Cargo has unpacked. */
function crates(list) {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  return [...list.matchAll(/^(\S+) v([^\s:]+)/gm)].map(([, name, version]) => {
    const folders = registries.map((registry) => join(sources, registry, `${name}-${version}`));
    const folder = folders.find((path) => existsSync(path));
    if (!folder) throw new Error(`The source of ${name} is not in ${sources}: run web/build`);
    return [name, noticesIn(folder)];
  });
}

/** `inputs` are the paths of the bundled source files. */
export function licences(inputs) {
  const list = readFileSync("generated/licences.txt", "utf8");
  const parts = [
    ["friction (MIT or Apache-2.0)", [readFileSync("../LICENSE-MIT", "utf8")]],
    ["Noto Sans", [readFileSync("../LICENSE-FONT", "utf8")]],
    ...packages(inputs),
    ...crates(list),
  ];
  const owners = new Map();
  for (const [name, notices] of parts) {
    for (const text of notices) owners.set(text, [...(owners.get(text) ?? []), name]);
  }
  const notices = [...owners].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text.trim()}`);
  return [...notices, `== The engine's crates ==\n\n${list}`].join("\n\n");
}
