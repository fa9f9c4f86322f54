// The ways in which a rule comes to be open. None of them replaces a rule of the user's.

import { batch, signal } from "@preact/signals";
import { desk } from "../engine/connection";
import { sentence } from "../engine/failures";
import type { GalleryEntry } from "../protocol";
import { unpack } from "../sharing/link";
import { download } from "../sharing/save";
import { showResults } from "../shell/view";
import { complain, messageOf, tell } from "../ui/notices";
import * as library from "./library";
import { MOST_BYTES, tidyName } from "./limits";
import { note, setNote } from "./notes";
import { current, open, openOwn, remove } from "./session";
import type { Rule } from "./stored";

export const FIRST_RULE = "zonal-command";

export const gallery = signal<GalleryEntry[]>([]);

/** Whether there is such a rule. */
export function openBuiltIn(name: unknown): boolean {
  const entry = gallery.value.find((known) => known.name === name);
  if (entry) open({ id: null, name: entry.name, text: entry.text, origin: "built-in" });
  return entry !== undefined;
}

export function openNew(): void {
  const starter = gallery.value.find(({ name }) => name === "starter");
  openOwn(library.add("my-rule", starter?.text ?? ""));
}

/** Whether it opened. */
export async function openPacked(packed: string): Promise<boolean> {
  try {
    open({ ...(await unpack(packed)), id: null, origin: "link" });
    return true;
  } catch (error) {
    complain(`The link did not open. ${messageOf(error)}`);
    return false;
  }
}

export async function openFile(file: File): Promise<void> {
  const name = tidyName(file.name.replace(/\.(toml|txt)$/i, ""));
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    const { text, warning } = await desk.ask("decode", { name: file.name, bytes });
    const same = library.rules.value.find((rule) => rule.name === name && rule.text === text);
    openOwn(same ?? library.add(name, text));
    showResults();
    if (warning) {
      // The notice may outlast the rule's time on screen.
      complain(`“${name}”, line ${warning.line}: ${warning.message}. ${sentence(warning.advice)}`);
    }
  } catch (error) {
    complain(`“${name}” did not open. ${messageOf(error)}`);
  }
}

export function pickFile(): void {
  // No `accept`: phones grey out a kind of file that they do not know.
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => {
    for (const file of input.files ?? []) void openFile(file);
  };
  input.click();
}

export async function openDice(question: string): Promise<void> {
  const { text } = await desk.ask("dice", { question });
  batch(() => {
    open({ id: null, name: "dice", text, origin: "own" });
    setNote("dice", question);
  });
}

/** What was typed in the box for dice, until the rule that was made of it is changed. */
export function diceQuestions(): string | undefined {
  const { origin, id } = current.value;
  return origin === "own" && id === null ? note("dice") : undefined;
}

export function saveFile(): void {
  const { name, text } = current.value;
  download(`${name}.toml`, "application/toml", text);
}

export function discard(rule: Rule): void {
  const wasOpen = rule.id === current.value.id;
  remove(rule);
  if (wasOpen) openBuiltIn(FIRST_RULE);
  tell(`Deleted “${rule.name}”.`, {
    label: "Bring it back",
    run: () => {
      library.put(rule);
      if (wasOpen) openOwn(rule);
    },
  });
}
