// Gathers the licence notices of what friction is made from. It needs Cargo, and no npm package.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A part of a product. One copy of Apache-2.0 serves for all, and GPL is never the choice. */
function part(name, licence, folder) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .filter((entry) => !/apache|gpl/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8"));
  const apacheWillDo = licence.split(/ OR |\//).includes("Apache-2.0") && !/ AND /.test(licence);
  if (!apacheWillDo && (texts.length === 0 || /GPL|MPL/.test(licence))) {
    throw new Error(`${name} is under ${licence}, which the notices do not cover: see ${folder}`);
  }
  return { name, licence, texts };
}

/** The npm packages that these bundled files are from. */
export function packages(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(folders.filter(Boolean))].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    return part(`${name} ${version}`, license ?? "no stated licence", folder);
  });
}

/** The crates that are linked into a build. `manifest` is a path from the top of the repository. */
export function crates(manifest, target) {
  const cargo = (...words) =>
    execFileSync("cargo", [...words, "--locked", "--manifest-path", join(ROOT, manifest)], {
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
  const tree = cargo("tree", "--target", target, "--edges=normal,no-proc-macro", "--prefix=none");
  const linked = new Set([...tree.matchAll(/^(\S+) v(\S+)/gm)].map(([, a, b]) => `${a} ${b}`));
  const known = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", target));
  return known.packages
    .filter(({ name, version, source }) => source && linked.has(`${name} ${version}`))
    .map(({ name, version, license, manifest_path: path }) =>
      part(`${name} ${version}`, license ?? "no stated licence", dirname(path)),
    );
}

/** Lists the parts with their licences, and then gives each text once. */
export function notices(others) {
  const own = (name) => readFileSync(join(ROOT, name), "utf8");
  const parts = [
    { name: "friction", licence: "MIT OR Apache-2.0", texts: [own("LICENSE-MIT")] },
    { name: "Noto Sans", licence: "Apache-2.0 and OFL-1.1", texts: [own("LICENSE-FONT")] },
    { name: "Rust's standard library", licence: "MIT OR Apache-2.0", texts: [] },
    ...others,
  ];
  const owners = new Map();
  for (const { name, texts } of parts) {
    for (const text of texts.map((text) => text.replaceAll("\r\n", "\n").trim())) {
      owners.set(text, [...(owners.get(text) ?? []), name]);
    }
  }
  const sections = [
    ["What friction is made from", parts.map((one) => `${one.name}: ${one.licence}`).join("\n")],
    ...[...owners].map(([text, names]) => [names.join(", "), text]),
    ["Each part that is under Apache-2.0, or offers it", own("LICENSE-APACHE").trimEnd()],
  ];
  return sections.map(([heading, text]) => `== ${heading} ==\n\n${text}\n`).join("\n");
}
