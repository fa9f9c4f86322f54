// Links that hold a rule: `#rule=PACKED`, then `&view=compact` for the compact view, or else a tab
// and its form. The engine packs and unpacks the rule, and PACKED carries its own version.

import { desk } from "../engine/connection";
import { tidyName } from "../keeping/limits";
import type { Shared } from "../protocol";

const fields = () => new URLSearchParams(location.hash.slice(1));

/** Whether this is the compact view, which keeps nothing. */
export const compact = fields().get("view") === "compact";

export const pageAddress = () => location.href.replace(/#.*/s, "");

export const linkedRule = () => fields().get("rule");

export const linkedFields = () => Object.fromEntries(fields());

export const linkTo = (packed: string) => `${pageAddress()}#rule=${packed}`;

export async function pack({ name, text }: Shared): Promise<string> {
  return (await desk.ask("pack", { name, text })).packed;
}

export async function unpack(packed: string): Promise<Shared> {
  const { name, text } = await desk.ask("unpack", { packed });
  return { name: tidyName(name.replace(/\.toml$/i, "")), text };
}
