// The user's rules. Each has its own key in storage, so tabs never overwrite each other's.

import { computed, signal } from "@preact/signals";
import * as shelf from "./shelf";
import { RULE_KEY, readRule, storedIds, toStored, type Rule } from "./stored";

const stored = signal<Rule[]>([]);

/** Rules whose latest text the storage refused. They live in this tab alone. */
export const unstored = signal<Rule[]>([]);

/** How many stored rules this release cannot read. */
export const unreadable = signal(0);

/** Newest first. */
export const rules = computed(() => {
  const others = stored.value.filter(({ id }) => !unstored.value.some((rule) => rule.id === id));
  return [...unstored.value, ...others].sort((a, b) => b.changed - a.changed);
});

export function refresh(): void {
  const found = storedIds().map(readRule);
  stored.value = found.filter((rule) => rule !== undefined);
  unreadable.value = found.length - stored.value.length;
}

export function find(id: string | null): Rule | undefined {
  return rules.value.find((rule) => rule.id === id);
}

export function put(rule: Rule): void {
  const others = (list: Rule[]) => list.filter(({ id }) => id !== rule.id);
  if (shelf.write(RULE_KEY + rule.id, toStored(rule))) {
    stored.value = [rule, ...others(stored.value)];
    if (unstored.value.length > 0) unstored.value = others(unstored.value);
  } else {
    unstored.value = [rule, ...others(unstored.value)];
  }
}

/** Adds a rule, with a number after its name if another has that name. */
export function add(name: string, text: string): Rule {
  const stem = name.replace(/ \d+$/, "");
  let free = name;
  for (let n = 2; rules.value.some((rule) => rule.name === free); n++) free = `${stem} ${n}`;
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
  const rule = { id, name: free, text, changed: Date.now() };
  put(rule);
  return rule;
}

export function remove(id: string): void {
  shelf.remove(RULE_KEY + id);
  stored.value = stored.value.filter((rule) => rule.id !== id);
  unstored.value = unstored.value.filter((rule) => rule.id !== id);
  // There may be room now.
  for (const rule of unstored.value) put(rule);
}

/** Takes the stored text of a rule as the true one, because this tab's now has another id. */
export function follow(id: string): void {
  unstored.value = unstored.value.filter((rule) => rule.id !== id);
  refresh();
}

/** Takes back a rule that could not be stored before a reload, sparing any later text of it. */
export function restore(rule: Rule): void {
  const other = find(rule.id);
  if (!other || other.changed <= rule.changed) put(rule);
  else if (other.text !== rule.text) add(rule.name, rule.text);
}
