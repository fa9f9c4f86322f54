// The rule that is open in this tab. Its text is the one source of truth.

import { batch, computed, signal } from "@preact/signals";
import type { Source } from "../protocol";
import { compact } from "../sharing/link";
import { complain, tell } from "../ui/notices";
import { History } from "./history";
import * as library from "./library";
import { TOO_BIG, isTooBig, tidyName } from "./limits";
import { loadNotes, moveNotes, removeNotes } from "./notes";
import * as shelf from "./shelf";
import { RULE_KEY, VERSION, readRule, type Rule } from "./stored";

export const LAST_KEY = "friction.last";

export interface OpenRule {
  /** Its id in the library. A built-in or shared rule gets one when it is first changed. */
  id: string | null;
  name: string;
  text: string;
  origin: "built-in" | "link" | "own";
}

export const current = signal<OpenRule>({ id: null, name: "", text: "", origin: "own" });
export const text = computed(() => current.value.text);
export const edits = signal(new History());
/** Counts the rules opened, so that work on an earlier one can be told from work on this one. */
export const opening = signal(0);

const name = computed(() => current.value.name);
const builtIn = computed(() => current.value.origin === "built-in");

export const source = computed<Source>(() => ({
  name: builtIn.value ? name.value : `${name.value}.toml`,
  text: text.value,
  builtIn: builtIn.value,
}));

const histories = new Map<string, History>();
/** The open rule's text in storage, when this tab last looked. */
let lastStored: string | undefined;

export function open(rule: OpenRule): void {
  const { id, name, origin } = rule;
  batch(() => {
    current.value = { id, name, origin, text: rule.text.replace(/\r\n?/g, "\n") };
    edits.value = histories.get(id ?? "") ?? new History();
    opening.value += 1;
    loadNotes(id ?? (origin === "built-in" ? name : null));
  });
  settle();
}

export function openOwn(rule: Rule): void {
  open({ ...rule, origin: "own" });
}

/** Notes that the open rule is as it is in storage, and is the one to start with next time. */
function settle(): void {
  const { id, name, origin } = current.peek();
  if (compact) return;
  if (id !== null) {
    histories.set(id, edits.peek());
    lastStored = readRule(id)?.text;
    shelf.write(LAST_KEY, { version: VERSION, id });
  } else if (origin === "built-in") {
    shelf.write(LAST_KEY, { version: VERSION, builtIn: name });
  }
}

function keep(rule: OpenRule): void {
  if (compact) {
    current.value = { ...rule, origin: "link" };
    return;
  }
  const stored = rule.id === null ? undefined : readRule(rule.id);
  const clashes = stored !== undefined && stored.text !== lastStored;
  if (rule.id !== null && !clashes) {
    library.put({ id: rule.id, name: rule.name, text: rule.text, changed: Date.now() });
    current.value = rule;
  } else {
    if (clashes) library.follow(stored.id);
    const copy = library.add(rule.origin === "built-in" ? `my-${rule.name}` : rule.name, rule.text);
    if (clashes) tell(`Another tab changed this rule too, so yours is kept as “${copy.name}”.`);
    current.value = { ...copy, origin: "own" };
    moveNotes(copy.id);
  }
  settle();
}

/** Changes with the same `gesture` in quick succession are undone together. */
export function change(next: string, gesture?: string): void {
  const rule = current.peek();
  if (next === rule.text) return;
  if (isTooBig(next)) {
    complain(TOO_BIG);
    return;
  }
  batch(() => {
    edits.peek().record(rule.text, gesture);
    keep({ ...rule, text: next });
  });
}

export function step(direction: "undo" | "redo"): void {
  batch(() => {
    const next = edits.peek().step(direction, text.peek());
    if (next !== undefined) keep({ ...current.peek(), text: next });
  });
}

export function rename(rule: Rule, wanted: string): void {
  const name = tidyName(wanted);
  if (rule.id === current.peek().id) keep({ ...current.peek(), name });
  else library.put({ ...rule, name });
}

export function remove(rule: Rule): void {
  library.remove(rule.id);
  removeNotes(rule.id);
}

/** Takes up what other tabs do to the open rule. Undo brings this tab's text back. */
export function followOtherTabs(): void {
  addEventListener("storage", ({ key }) => {
    if (key !== null && !key.startsWith(RULE_KEY)) return;
    library.refresh();
    const rule = current.peek();
    if (rule.id === null || library.unstored.peek().some(({ id }) => id === rule.id)) return;
    const stored = readRule(rule.id);
    lastStored = stored?.text;
    if (!stored) {
      current.value = { ...rule, id: null };
    } else if (stored.text !== rule.text || stored.name !== rule.name) {
      if (stored.text !== rule.text) edits.peek().record(rule.text, "another tab");
      current.value = { ...stored, origin: "own" };
    }
  });
}
