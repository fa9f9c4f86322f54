// Which part of the workbench is in view.

import { signal } from "@preact/signals";
import type { Span, Study } from "../protocol";
import type { Tab } from "../ui/Tabs";

export type Pane = "settings" | "text" | "help";

/** What the side pane holds. A phone shows either that pane or the results. */
export const pane = signal<Pane>("settings");
export const phoneShowsPane = signal(false);

/** The tab of the results. Dice questions are answered under that of `run`. */
export type Command = Exclude<Study["command"], "odds">;

export const COMMANDS: Tab<Command>[] = [
  { name: "run", label: "Answer" },
  { name: "compare", label: "Compare" },
  { name: "sweep", label: "Try a range" },
  { name: "tune", label: "Tune" },
  { name: "roll", label: "Watch a game" },
  { name: "luck", label: "Was I unlucky?" },
];

/** For text from outside. What names no tab gives the first. */
export const toCommand = (text: unknown): Command =>
  COMMANDS.find(({ name }) => name === text)?.name ?? "run";

export const command = signal<Command>("run");

export const dialog = signal<"rules" | "share" | "download" | "options" | undefined>(undefined);

/** A stretch of the text that the editor is to go to. */
export const sought = signal<Span | undefined>(undefined);

export function showPane(name: Pane): void {
  pane.value = name;
  phoneShowsPane.value = true;
}

export function showInText(span: Span): void {
  showPane("text");
  sought.value = span;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

/** Turns to the answer, as befits a rule that has just been opened. */
export function showResults(): void {
  closeDialog();
  command.value = "run";
  phoneShowsPane.value = false;
}
