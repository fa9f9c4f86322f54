// The part of a link that says what was being asked: `&tab=sweep&sweep.vary=...`.

import { batch } from "@preact/signals";
import { notes, setNote } from "../keeping/notes";
import { pickedVariants } from "../results/studies";
import { COMMANDS, command, type Command } from "../shell/view";
import { linkedFields } from "./link";

/** Far more than a form holds. Each line of a note is a row of controls. */
const LONGEST_NOTE = 5000;

const formOf = (tab: Command, all: Record<string, string>) =>
  Object.entries(all).filter(
    ([name, text]) => name.startsWith(`${tab}.`) && text.length <= LONGEST_NOTE,
  );

/** Empty for the answer, which is where a link opens anyway. */
export function questionPart(): string {
  const tab = command.value;
  if (tab === "run") return "";
  // Unless they were picked, the variants follow the one being edited, which a link does not hold.
  const form = formOf(tab, { ...notes.value, [`${tab}.variants`]: pickedVariants(tab).join("\n") });
  // The tab comes last, since a forum may drop a link's final full stop or asterisk.
  return `&${new URLSearchParams([...form, ["tab", tab]]).toString()}`;
}

export function askLinkedQuestion(): void {
  const fields = linkedFields();
  // A forum may also take the punctuation after a link for part of it.
  const name = /^\w*/.exec(fields.tab ?? "")?.[0];
  const tab = COMMANDS.find((known) => known.name === name)?.name ?? "run";
  batch(() => {
    command.value = tab;
    for (const [note, text] of formOf(tab, fields)) setNote(note, text);
  });
}
