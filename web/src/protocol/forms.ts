// The forms that are made from a scenario, and the edits that they ask for.

/** What a form shows and edits. */
export type Layer =
  | { kind: "plain" }
  /** With `side`, what the variant says of that side alone: its army, where the sides have them. */
  | { kind: "variant"; name: string; side?: string }
  | { kind: "side"; name: string };

/** Names a value or a grid in an edit. Hand it back as it came. */
export type Path = string[];

export type Control =
  /** The ends always take in the present value. They are no limit on a typed one. */
  | { kind: "slider"; min: number; max: number; step: number }
  | { kind: "number" }
  /** The value is "true" or "false". */
  | { kind: "switch" }
  /** The words are the sensible ones, the present one among them. A cell may take others. */
  | { kind: "choice"; words: string[] }
  | { kind: "text" }
  /**
   * The value is "highest" or "lowest" and then a measure, or empty. `unstated` is what to call an
   * empty one, and is null if this layer cannot take the goal away.
   */
  | { kind: "goal"; measures: string[]; unstated: string | null };

export interface Value {
  path: Path;
  /** As one would type it. Empty if there is none. */
  value: string;
  control: Control;
  /** Whether this variant or side states it, so that it can be reset. Never for the plain rule. */
  overridden: boolean;
}

export interface Field extends Value {
  label: string;
  about: string | null;
}

export interface Column {
  /** Names the column in an edit. */
  name: string;
  label: string;
  /** Whether it can be neither renamed nor removed. */
  fixed: boolean;
}

export interface Row {
  name: string;
  /** Whether this layer may neither rename nor remove it. */
  fixed: boolean;
  /** One for each column. Null where there is nothing to edit. */
  cells: (Value | null)[];
}

/**
 * A table has a row for each key, and one column. A table of like tables has a column for each
 * inner key; other nested tables get a grid each. Each zone with named units has a grid of them.
 */
export interface Grid {
  path: Path;
  kind: "table" | "zones" | "units" | "cards";
  title: string;
  about: string | null;
  /** Heads the rows' names: "Roll", "Zone", "Unit", "Card". */
  rowHeading: string;
  columns: Column[];
  rows: Row[];
  /** Values that belong with the grid, such as the size of a deck's hand. */
  fields: Field[];
  canAddRow: boolean;
  canAddColumn: boolean;
  /** Whether this variant or side changes any of it. `reset` takes the grid's path too. */
  overridden: boolean;
}

/** One of the file's own measures. */
export interface Question {
  name: string;
  label: string;
  /** Whether this layer is the one that asks it, and so can remove it. */
  removable: boolean;
}

/** A common question that the file does not ask yet. */
export interface Offer {
  id: string;
  label: string;
}

export interface Form {
  /** The layer shown: the plain rule, if the one asked for is not in the text. */
  layer: Layer;
  /** The file's title. Only the plain rule has it. */
  title: Field | null;
  /** The note on the file, variant or side. */
  about: Field;
  turns: Field;
  parameters: Field[];
  /** Where the state variables start. */
  state: Field[];
  /** The goal, and the way of playing. Empty if the rule leaves nothing to a player. */
  player: Field[];
  grids: Grid[];
  /** Those of each side, in any layer. A change to them cannot be kept as a variant. */
  zones: string[][];
  /** Such as that each side has an army of its own, to be edited there. */
  notes: string[];
  questions: Question[];
  offers: Offer[];
}

export interface Named {
  /** As options and layers name it. */
  name: string;
  label: string;
}

export interface MeasureInfo {
  /** As `show`, `want` and `seen` name it, such as "stall.left". */
  name: string;
  label: string;
  better: "higher" | "lower" | null;
  /** A chance, and a share that is a percentage, are written with "%". */
  kind: "chance" | "number" | "word" | "percent" | "ratio";
  per: "turn" | "game";
  builtIn: boolean;
}

/** Something worth varying: `${path}=${values}` is a `vary` option. */
export interface Variable {
  path: string;
  label: string;
  values: string;
  /** Whether the file itself gives the range. */
  suggested: boolean;
}

/** What the small forms of compare, sweep, tune and luck choose from. */
export interface Choices {
  title: string;
  /** The plain rule comes first, under the name "baseline". */
  variants: Named[];
  sides: Named[];
  measures: MeasureInfo[];
  variables: Variable[];
}

export type Edit =
  /** An empty value takes an attribute or a goal away. */
  | { kind: "set"; path: Path; value: string }
  /** Takes away what this variant or side says about a value or a grid. */
  | { kind: "reset"; path: Path }
  /** The row starts as a copy of the last. With no name, it gets the next roll or a free name. */
  | { kind: "addRow"; grid: Path; name?: string }
  | { kind: "removeRow"; grid: Path; row: string }
  | { kind: "renameRow"; grid: Path; row: string; name: string }
  | { kind: "addColumn"; grid: Path; name: string }
  | { kind: "removeColumn"; grid: Path; column: string }
  | { kind: "renameColumn"; grid: Path; column: string; name: string }
  /**
   * Rows from a spreadsheet, parted by tabs or commas. With `at`, they are values that fill the
   * grid from that cell. Without, each starts with its row's name, under a line of headings or
   * none, and they become the grid's rows.
   */
  | { kind: "paste"; grid: Path; text: string; at?: { row: string; column: string } }
  /** A variant that changes nothing yet, or builds on the variant `from`. */
  | { kind: "addVariant"; name: string; from?: string }
  | { kind: "renameVariant"; variant: string; name: string }
  | { kind: "removeVariant"; variant: string }
  /** Moves what has changed in the plain rule since the text `earlier` into a new variant. */
  | { kind: "keepAsVariant"; name: string; earlier: string }
  | { kind: "addQuestion"; id: string }
  | { kind: "removeQuestion"; name: string };

/** The new text. It may have mistakes that `check` finds, such as a card that no zone matches. */
export interface Edited {
  text: string;
  /** The form of the layer that was edited, or of the variant that was made or renamed. */
  form: Form;
  /** What else the edit did, which the form does not show. */
  note: string | null;
}
