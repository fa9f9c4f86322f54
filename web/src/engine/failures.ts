// The ways in which a request can go unanswered.

import type { Problem } from "../protocol";

/** The engine refused the request, and says why. */
export class Mistakes extends Error {
  constructor(readonly problems: Problem[]) {
    super([problems[0]?.message, problems[0]?.advice].filter(Boolean).map(sentence).join(" "));
  }
}

/** The worker died. The next request gets a fresh one. */
export class Crash extends Error {}

/** The page itself ended the worker. */
export class Stopped extends Error {}

/** The engine's messages are written to follow "error:", so some lack a capital and a stop. */
export function sentence(text: string | null | undefined): string {
  if (!text) return "";
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[\p{L}\d)`"]$/u.test(text) ? "." : "");
}
