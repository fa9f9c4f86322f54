// The user's choices that hold for every rule.

import { signal } from "@preact/signals";
import * as shelf from "./shelf";
import { VERSION } from "./stored";

const KEY = "friction.preferences";

/** The values that each choice can have. The first is its default. */
const CHOICES = {
  appearance: ["system", "light", "dark"],
  games: ["usual", "2000", "100000", "1000000", "10000000", "100000000"],
  pictureSize: ["1600x900", "1200x675", "800x450", "1200x900", "1200x1200"],
  pictureTheme: ["light", "dark"],
  csv: ["plain", "excel", "excel-semicolon"],
  svg: ["no", "yes"],
  welcomed: ["no", "yes"],
} as const;

export type Preferences = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

function load(): Preferences {
  const value = shelf.read(KEY);
  const stored = shelf.isRecord(value) && value.version === VERSION ? value : {};
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((known) => known === stored[name]) ?? values[0],
  ]);
  return Object.fromEntries(entries) as Preferences;
}

export const preferences = signal(load());

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  shelf.write(KEY, { version: VERSION, ...preferences.value });
}

/** The size of a saved picture. */
export function pictureSize(): [number, number] {
  const [width, height] = preferences.value.pictureSize.split("x");
  return [Number(width), Number(height)];
}
