// What the engine is asked to work out, and what it answers. All text in an answer is plain text.

import type { Problem } from "./text";

/** A scenario file. `name` is its file name, or the bare name of a built-in one that is unedited. */
export interface Source {
  name: string;
  text: string;
  builtIn: boolean;
}

/** The flags of the command line, as they would be typed. */
export interface Options {
  set?: string[];
  measure?: string[];
  variant?: string[];
  side?: string[];
  show?: string[];
  against?: string;
  games?: number;
  /** Whether `games` gives way to a slow turn, as the usual number does. It is no flag. */
  mayPlayFewer?: boolean;
  seed?: number;
  engine?: "both" | "simulate" | "exact";
  noSweeps?: boolean;
  vary?: string[];
  want?: string[];
  like?: Source;
  /** For `tune`: the answer's `saved` then holds the text with the winner as this variant. */
  save?: string;
  seen?: string[];
  /** For `odds`, which takes no scenario. Each may hold several, with ";" between them. */
  questions?: string[];
  csv?: "plain" | "excel" | "excel-semicolon";
  size?: [number, number];
  theme?: Theme;
  svg?: boolean;
}

export type Theme = "light" | "dark";

export interface Study {
  command: "run" | "compare" | "sweep" | "tune" | "luck" | "roll" | "odds";
  scenarios: Source[];
  options: Options;
}

/** A term, and what it means. Each is given once, where it first appears. */
export interface Gloss {
  term: string;
  meaning: string;
}

export interface Finding {
  /** The measure that it is about, which stands before a colon. */
  topic: string | null;
  sentences: string[];
  /** What must be said beside its figures. */
  remarks: string[];
  glosses: Gloss[];
}

/** A variant worth playing. */
export interface Pick {
  name: string;
  about: string | null;
  gains: string[];
  costs: string[];
}

export interface ChartInfo {
  /** A file name without its extension. */
  name: string;
  title: string;
  subtitle: string;
  /** The whole chart in words, for `alt`. */
  description: string;
  about: string | null;
  glosses: Gloss[];
}

export interface Table {
  title: string;
  headings: string[];
  rows: { text: string; change: string | null }[][];
  /** How many of the first columns name the row. */
  nameColumns: number;
  /** The rows that stand out. */
  marked: number[];
  note: string;
  /** For the clipboard, with the title and the note. */
  copies: { html: string; markdown: string; bbcode: string };
}

/** One `choose`. It reads: `before`, the statement, `after`, the rule. */
export interface ChoiceAid {
  before: string;
  statement: string;
  after: string;
  /** The lines of a rule of thumb. Empty if there is none. */
  rule: string;
  /** Its likeliest situations. */
  table: Table | null;
}

/** How to play the rule well. A case whose choices make no difference has only its summary. */
export interface Aids {
  heading: string;
  note: string;
  cases: { summary: string; choices: ChoiceAid[] }[];
}

/** A turn, or the end of a game. */
export interface Stage {
  heading: string;
  lines: { label: string; isOutcome: boolean; text: string }[];
}

/** One game, roll by roll. */
export interface Telling {
  heading: string;
  /** What the figures beside the options of a choice are. */
  legend: string[];
  stages: Stage[];
}

export interface Answer {
  /** Names the report in later requests to the same worker, which keeps the last few. */
  id: number;
  /** What may be a slip in the rule. */
  warnings: Problem[];
  about: string[];
  question: string;
  /** How the choices are made, if the rule has any. */
  manner: string | null;
  /** At most three. The first chart goes with them. */
  answer: Finding[];
  picks: { heading: string; picks: Pick[]; note: string }[];
  more: Finding[];
  aids: Aids | null;
  notes: string[];
  charts: ChartInfo[];
  tables: Table[];
  /** The terms that only the tables use. */
  tableGlosses: Gloss[];
  moreTables: Table[];
  /** One for each side. It is all that `roll` has. */
  games: Telling[];
  /** Whether any figure is only simulated, so that more games would sharpen it. */
  simulated: boolean;
  /** Whether a tuning has a winner within its limits. */
  canKeep: boolean;
  saved: string | null;
}

/** One chart of a report. A width under 560 gets the layout for phones, with its own height. */
export interface ChartRequest {
  report: number;
  chart: number;
  size: [number, number];
  theme: Theme;
  title?: string;
  subtitle?: string;
}
