// Gathers the licence notices of everything that goes into the page.

import { existsSync, readdirSync, readFileSync } from "node:fs";

/** `inputs` are the paths of the bundled source files. */
export function licences(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  const owners = new Map([
    [readFileSync("../LICENSE-MIT", "utf8"), ["friction (MIT or Apache-2.0)"]],
    [readFileSync("../LICENSE-FONT", "utf8"), ["Noto Sans"]],
  ]);
  for (const folder of [...new Set(folders.filter(Boolean))].sort()) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    const text = readFileSync(`${folder}/${file}`, "utf8");
    owners.set(text, [...(owners.get(text) ?? []), folder.split("node_modules/").at(-1)]);
  }
  const notices = [...owners].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text.trim()}`);
  const crates = "generated/licences.txt";
  if (existsSync(crates)) notices.push(readFileSync(crates, "utf8"));
  return notices.join("\n\n");
}
