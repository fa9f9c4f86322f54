// What the page holds someone else's text to, before the engine sees it.

/** The format's limit on a file. */
export const MOST_BYTES = 4 * 1024 * 1024;

export const TOO_BIG = "That would make the rule larger than 4 MB, which is the limit.";

export function isTooBig(text: string): boolean {
  return text.length * 3 > MOST_BYTES && new Blob([text]).size > MOST_BYTES;
}

/** A name that is safe as a file's name. */
export function tidyName(name: string): string {
  const safe = name.slice(0, 200).replace(/[\p{C}\\/:*?"<>|]/gu, " ");
  const short = Array.from(safe.replace(/\s+/g, " ").replace(/^[. ]+/, "")).slice(0, 60);
  return short.join("").trim() || "my-rule";
}
