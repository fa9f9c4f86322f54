// Light or dark, and whether the screen is a phone's.

import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { preferences } from "../keeping/preferences";
import type { Theme } from "../protocol";

function matches(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matching = signal(list.matches);
  list.addEventListener("change", () => (matching.value = list.matches));
  return matching;
}

/** Whether there is room for one pane only. The style sheets use the same width. */
export const narrow = matches("(max-width: 859px)");

const systemIsDark = matches("(prefers-color-scheme: dark)");

export const theme = computed<Theme>(() => {
  const { appearance } = preferences.value;
  if (appearance !== "system") return appearance;
  return systemIsDark.value ? "dark" : "light";
});

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
