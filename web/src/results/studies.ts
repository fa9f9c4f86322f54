// Turns the small forms of the results into the study that the command line's flags would ask for.

import { choices } from "../engine/facts";
import { rules } from "../keeping/library";
import { note, noteRows } from "../keeping/notes";
import { diceQuestions, gallery } from "../keeping/opening";
import { preferences } from "../keeping/preferences";
import { current, source } from "../keeping/session";
import type { Options, Source, Study } from "../protocol";
import { layer } from "../settings/forms";
import type { Command } from "../shell/view";

export type { Command };

export interface Option {
  name: string;
  label: string;
}

/** The ways to wish. A wish is written `${name} measure` or `measure ${name} target`. */
export const RELATIONS = [
  { name: "highest", label: "as high as can be", hasTarget: false },
  { name: "lowest", label: "as low as can be", hasTarget: false },
  { name: "<=", label: "at most", hasTarget: true },
  { name: ">=", label: "at least", hasTarget: true },
  { name: "near", label: "near", hasTarget: true },
  { name: "in", label: "within", hasTarget: true },
];

export const measures = () => choices.value?.measures ?? [];
export const variants = () => choices.value?.variants ?? [];
export const sides = () => choices.value?.sides ?? [];

export const variables = () =>
  (choices.value?.variables ?? []).map((variable) => ({ ...variable, name: variable.path }));

/** The rules that the open one can be set beside. */
export function otherRules(): (Option & { source: Source })[] {
  const open = current.value;
  const own = rules.value
    .filter(({ id }) => id !== open.id)
    .map(({ id, name, text }) => ({
      name: id,
      label: name,
      source: { name: `${name}.toml`, text, builtIn: false },
    }));
  const builtIn = gallery.value
    .filter(({ name }) => name !== open.name)
    .map(({ name, title, text }) => ({
      name,
      label: title,
      source: { name, text, builtIn: true },
    }));
  return [...own, ...builtIn];
}

/** The rows of a note that still name something, or else `usual` if the note was never made. */
function rowsOf(name: string, known: Option[], usual: string[][] = []): string[][] {
  return (noteRows(name) ?? usual).filter(([first]) => known.some(({ name }) => name === first));
}

export function picked(name: string, known: Option[], usual: string[] = []): string[] {
  const rows = rowsOf(
    name,
    known,
    usual.map((word) => [word]),
  );
  return rows.map(([first = ""]) => first);
}

/** The variant that the forms are editing, if any. */
export const editedVariant = () => (layer.value.kind === "variant" ? layer.value.name : undefined);

export function pickedVariants(command: Command): string[] {
  const usual = command === "compare" ? [] : [editedVariant() ?? "baseline"];
  return picked(`${command}.variants`, variants(), usual);
}

/** Rows of a path and its values. */
export function varied(command: Command): string[][] {
  const first = variables().find(({ suggested }) => suggested) ?? variables()[0];
  return rowsOf(`${command}.vary`, variables(), first && [[first.path, first.values]]);
}

/** Rows of a measure, a relation and a target. */
export function wishes(): string[][] {
  const first = measures().find(({ better }) => better !== null);
  const usual = first && [[first.name, first.better === "lower" ? "lowest" : "highest", ""]];
  return rowsOf("tune.want", [...measures(), ...variables()], usual);
}

/** Rows of a measure and what it came to in the user's game, in all or turn by turn. */
export function seen(): string[][] {
  return rowsOf("luck.seen", measures(), [["worst_drought", "4"]]);
}

/** A link may have put any text in the note. */
export const rollSeed = () => Number(/^\d{1,9}$/.exec(note("roll.seed") ?? "")?.[0] ?? 1);

function wishText([measure = "", relation = "", target = ""]: string[]): string[] {
  if (!RELATIONS.find(({ name }) => name === relation)?.hasTarget)
    return [`${relation} ${measure}`];
  return target.trim() === "" ? [] : [`${measure} ${relation} ${target}`];
}

const pairs = (rows: string[][]) =>
  rows.filter(([, value]) => value?.trim()).map((row) => row.join("="));

const sourcesOf = (name: string) =>
  otherRules().flatMap((rule) => (picked(name, [rule]).length > 0 ? [rule.source] : []));

/** The variants that `compare` can take its differences from. */
export function yardsticks(): Option[] {
  if (sourcesOf("compare.rules").length > 0) return [];
  const chosen = pickedVariants("compare");
  return variants().filter(({ name }) => chosen.length === 0 || chosen.includes(name));
}

/** `undefined` while a form lacks something that its command needs. */
function optionsFor(command: Command): Options | undefined {
  if (command === "run") {
    const variant = editedVariant();
    return variant === undefined ? {} : { variant: ["baseline", variant] };
  }
  if (!choices.value) return undefined;
  const cases = { variant: pickedVariants(command), side: picked(`${command}.sides`, sides()) };
  const show = picked(`${command}.show`, measures());
  const vary = pairs(varied(command));
  switch (command) {
    case "compare":
      return { ...cases, show, against: picked("compare.against", yardsticks())[0] };
    case "sweep":
      return vary.length > 0 ? { ...cases, show, vary } : undefined;
    case "tune": {
      const [want, like] = [wishes().flatMap(wishText), sourcesOf("tune.like")[0]];
      return vary.length > 0 && (want.length > 0 || like)
        ? { ...cases, vary, want, like }
        : undefined;
    }
    case "luck":
      return pairs(seen()).length > 0 ? { ...cases, seen: pairs(seen()) } : undefined;
    case "roll":
      return { ...cases, seed: rollSeed() };
  }
}

export function studyFor(command: Command): Study | undefined {
  const options = optionsFor(command);
  if (!options) return undefined;
  const { games } = preferences.value;
  if (games !== "usual" && command !== "roll") options.games = Number(games);
  const questions = command === "run" ? diceQuestions() : undefined;
  if (questions !== undefined) {
    return { command: "odds", scenarios: [], options: { ...options, questions: [questions] } };
  }
  const others = command === "compare" ? sourcesOf("compare.rules") : [];
  return { command, scenarios: [source.value, ...others], options };
}
