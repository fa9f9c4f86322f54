// Colours for the file's TOML. The engine supplies those of the rule text inside its strings.

import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** How many `{` and `[` are open. */
  depth: number;
  /** What ends the string that is open, if one is. */
  quote: string;
}

const KEY = /^(?:[\w+-]{1,99}|"[^"]{0,99}"|'[^']{0,99}')(?=\s*[.=])/;

function stringToken(stream: StringStream, state: State): string {
  if (stream.match(state.quote)) state.quote = "";
  else if (state.quote.startsWith('"') && stream.match(/^\\./)) return "string";
  else if (!stream.match(/^[^"'\\]+/)) stream.next();
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol() && state.quote.length === 1) state.quote = "";
  if (state.quote) return stringToken(stream, state);
  const startsLine = stream.sol();
  if (startsLine && state.depth === 0 && stream.match(/^\s*\[[^\]]*\]+/)) return "heading";
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(KEY)) return "propertyName";
  if (stream.match(/^('''|"""|'|")/)) {
    state.quote = stream.current();
    return "string";
  }
  if (stream.match(/^([+-]?\d+|true\b|false\b)/)) return "number";
  const sign = stream.next();
  if (sign === "{" || sign === "[") state.depth += 1;
  if (sign === "}" || sign === "]") state.depth = Math.max(0, state.depth - 1);
  return null;
}

export const tomlLanguage = StreamLanguage.define<State>({
  startState: () => ({ depth: 0, quote: "" }),
  token,
  languageData: { commentTokens: { line: "#" } },
});

export const tomlColours = HighlightStyle.define([
  { tag: tags.heading, class: "code-heading" },
  { tag: tags.propertyName, class: "code-key" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
]);
