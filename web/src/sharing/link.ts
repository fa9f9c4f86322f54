// Links that hold a rule: `#rule=PACKED`, and `&view=compact` for the compact view. The engine
// packs and unpacks the rule, and PACKED carries its own version.

import { desk } from "../engine/connection";
import { tidyName } from "../keeping/limits";
import type { Shared } from "../protocol";

// A forum may leave the escape of HTML in a link.
const fields = () => new URLSearchParams(location.hash.slice(1).replaceAll("&amp;", "&"));

/** Whether this is the compact view, which keeps nothing. */
export const compact = fields().get("view") === "compact";

export const pageAddress = () => location.href.replace(/#.*/s, "");

export const linkedRule = () => fields().get("rule");

export const linkedFields = () => Object.fromEntries(fields());

/** The rule comes last, so that its checksum gives away a link that was cut short. */
export const linkTo = (packed: string, fields: string[][] = []) =>
  `${pageAddress()}#${new URLSearchParams([...fields, ["rule", packed]]).toString()}`;

export async function pack({ name, text }: Shared): Promise<string> {
  return (await desk.ask("pack", { name, text })).packed;
}

export async function unpack(packed: string): Promise<Shared> {
  const { name, text } = await desk.ask("unpack", { packed });
  return { name: tidyName(name.replace(/\.toml$/i, "")), text };
}
