// What the user has typed about the open rule that is no part of its text: the small forms of the
// results, the titles of charts, and so on.

import { signal } from "@preact/signals";
import { compact } from "../sharing/link";
import * as shelf from "./shelf";
import { VERSION } from "./stored";

const NOTES_KEY = "friction.notes.";

export type Notes = Record<string, string>;

export const notes = signal<Notes>({});

/** Where the open rule's notes are stored. A rule from a link has no such place. */
let key: string | null = null;

export function toNotes(value: unknown): Notes {
  const entries = shelf.isRecord(value) ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter(([, text]) => typeof text === "string")) as Notes;
}

export function loadNotes(owner: string | null): void {
  key = owner === null || compact ? null : NOTES_KEY + owner;
  const stored = key === null ? undefined : shelf.read(key);
  notes.value = shelf.isRecord(stored) && stored.version === VERSION ? toNotes(stored.notes) : {};
}

/** Hands the present notes to a new owner. */
export function moveNotes(owner: string): void {
  key = NOTES_KEY + owner;
  store();
}

export function removeNotes(owner: string): void {
  shelf.remove(NOTES_KEY + owner);
}

export function note(name: string): string | undefined {
  return notes.value[name];
}

export function setNote(name: string, text: string | undefined): void {
  if (notes.peek()[name] === text) return;
  notes.value = toNotes({ ...notes.peek(), [name]: text });
  store();
}

/** A note that holds rows of words. */
export function noteRows(name: string): string[][] | undefined {
  return note(name)
    ?.split("\n")
    .filter((line) => line !== "")
    .map((line) => line.split("\t"));
}

export function setNoteRows(name: string, rows: string[][]): void {
  const line = (row: string[]) => row.map((word) => word.replace(/[\t\n]/g, " ")).join("\t");
  setNote(name, rows.map(line).join("\n"));
}

function store(): void {
  if (key !== null) shelf.write(key, { version: VERSION, notes: notes.peek() });
}
