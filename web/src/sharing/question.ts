// The fields of a link that say what was being asked: the tab, its form, and the edited variant.

import { batch } from "@preact/signals";
import { rules } from "../keeping/library";
import { notes, setNote } from "../keeping/notes";
import { editedVariant, picked } from "../results/studies";
import { layer } from "../settings/forms";
import { command, toCommand, type Command } from "../shell/view";
import { linkedFields } from "./link";

/** Far more than a form holds. Each line of a note is a row of controls. */
const LONGEST_NOTE = 5000;

const formOf = (tab: Command, all: Record<string, string>) =>
  Object.entries(all).filter(
    ([name, text]) => name.startsWith(`${tab}.`) && text.length <= LONGEST_NOTE,
  );

export function questionFields(): string[][] {
  const [tab, variant] = [command.value, editedVariant()];
  return [
    ...(tab === "run" ? [] : [["tab", tab]]),
    ...(variant === undefined ? [] : [["editing", variant]]),
    ...formOf(tab, notes.value),
  ];
}

/** Whether the question sets the rule beside another of the user's, which no link holds. */
export function needsOwnRules(): boolean {
  const own = rules.value.map(({ id, name }) => ({ name: id, label: name }));
  const form = formOf(command.value, notes.value).map(([name]) => name);
  return ["compare.rules", "tune.like"].some(
    (name) => form.includes(name) && picked(name, own).length > 0,
  );
}

export const hasLinkedQuestion = () => ["tab", "editing"].some((name) => name in linkedFields());

export function askLinkedQuestion(): void {
  const fields = linkedFields();
  const tab = toCommand(fields.tab);
  batch(() => {
    command.value = tab;
    if (fields.editing !== undefined) layer.value = { kind: "variant", name: fields.editing };
    for (const [note, text] of formOf(tab, fields)) setNote(note, text);
  });
}
