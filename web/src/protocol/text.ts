// The rule's text, as the editor needs it. Offsets count UTF-16 units of the text that was sent,
// as JavaScript's do. Every text that the engine hands out has "\n" for its line ends.

export interface Span {
  from: number;
  to: number;
}

/** A built-in rule. */
export interface GalleryEntry {
  name: string;
  title: string;
  /** A sentence on what kind of rule it is. */
  kind: string;
  text: string;
}

/** A mistake or a warning. */
export interface Problem {
  message: string;
  /** What to do about it. */
  advice: string | null;
  /** All that is wrong. Null if it has no place in the text, as for a bad option or link. */
  span: Span | null;
  /** The line on which `span` starts, from 1. */
  line: number | null;
}

export interface Checked {
  mistakes: Problem[];
  warnings: Problem[];
}

export type TokenKind =
  | "keyword"
  | "function"
  | "builtIn"
  | "dice"
  | "number"
  | "word"
  | "name"
  | "operator"
  | "comment";

export interface Token extends Span {
  kind: TokenKind;
}

export interface Completion {
  label: string;
  kind:
    | "parameter"
    | "table"
    | "deck"
    | "variable"
    | "zone"
    | "attribute"
    | "word"
    | "measure"
    | "function"
    | "keyword"
    | "builtIn";
  /** A few words to show beside it. */
  detail: string;
}

/** What can be told of a text even while it has mistakes. */
export interface Outline {
  /** The insides of the strings that hold rule text, in order. */
  stretches: Span[];
  /** The tokens of those stretches, in order. */
  tokens: Token[];
  names: Completion[];
}

export interface Snippet {
  label: string;
  about: string;
  /** Whether it goes inside rule text, or among the file's headings. */
  place: "rule" | "file";
  /** In CodeMirror's snippet syntax, with fields such as `${roll}`. */
  template: string;
}
