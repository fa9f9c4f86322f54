// The stored form of a rule. Every later release must read every version that was ever written.

import * as shelf from "./shelf";

export const VERSION = 1;
export const RULE_KEY = "friction.rule.";

export interface Rule {
  id: string;
  /** What the list calls it, and the stem of its file's name. */
  name: string;
  text: string;
  /** When it last changed, in milliseconds since 1970. */
  changed: number;
}

export function toStored({ name, text, changed }: Rule): unknown {
  return { version: VERSION, name, text, changed };
}

/** `undefined` if the value is damaged, or from a later release. Such a value is left alone. */
export function fromStored(id: string, value: unknown): Rule | undefined {
  if (!shelf.isRecord(value) || value.version !== VERSION) return undefined;
  const { name, text, changed } = value;
  if (typeof name !== "string" || typeof text !== "string") return undefined;
  return { id, name, text, changed: typeof changed === "number" ? changed : 0 };
}

export function readRule(id: string): Rule | undefined {
  return fromStored(id, shelf.read(RULE_KEY + id));
}

export function storedIds(): string[] {
  return shelf.keys(RULE_KEY).map((key) => key.slice(RULE_KEY.length));
}
