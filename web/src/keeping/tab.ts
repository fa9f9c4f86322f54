// What a reload must bring back. It is kept in the tab's entry in the browser's history, which
// still works when storage is full or forbidden.

import { computed, effect } from "@preact/signals";
import type { Layer } from "../protocol";
import { PLAIN, halfTyped, layer, type Wanted } from "../settings/forms";
import { pageAddress } from "../sharing/link";
import { command, toCommand, type Command } from "../shell/view";
import * as library from "./library";
import { notes, toNotes, type Notes } from "./notes";
import { current, type OpenRule } from "./session";
import { isRecord } from "./shelf";
import { VERSION, fromStored, toStored, type Rule } from "./stored";

/** Browsers refuse a page that changes its entry much more often than this. */
const GAP_MS = 150;

export interface TabState {
  /** The whole rule, in case storage has lost it. */
  open: OpenRule;
  unstored: Rule[];
  notes: Notes;
  halfTyped: Wanted[];
  command: Command;
  layer: Layer;
}

export function readTab(): TabState | undefined {
  const state: unknown = history.state;
  if (!isRecord(state) || state.version !== VERSION) return undefined;
  const unstored = Object.entries(isRecord(state.unstored) ? state.unstored : {});
  return {
    open: state.open as OpenRule,
    unstored: unstored.flatMap(([id, value]) => fromStored(id, value) ?? []),
    notes: toNotes(state.notes),
    halfTyped: state.halfTyped as Wanted[],
    command: toCommand(state.command),
    layer: (state.layer as Layer | undefined) ?? PLAIN,
  };
}

const state = computed(() => ({
  version: VERSION,
  open: current.value,
  unstored: Object.fromEntries(library.unstored.value.map((rule) => [rule.id, toStored(rule)])),
  notes: notes.value,
  halfTyped: [...halfTyped.value.values()],
  command: command.value,
  layer: layer.value,
}));

/** The address of a link stays until its rule is changed or left, so that it can be passed on. */
let link: { address: string; rule: OpenRule } | undefined;
/** While a link is being opened, its address must be left alone. */
let held = false;
/** The address as this page last knew it. */
let knownAddress = location.href;

export function holdTab(): void {
  held = true;
}

export function releaseTab(openedLink: boolean): void {
  held = false;
  knownAddress = location.href;
  link = openedLink ? { address: location.href, rule: current.peek() } : undefined;
  write();
}

function write(): void {
  // A new link is in the address a moment before `hashchange` tells of it.
  if (held || location.href !== knownAddress) return;
  try {
    history.replaceState(
      state.peek(),
      "",
      link?.rule === current.peek() ? link.address : pageAddress(),
    );
    knownAddress = location.href;
  } catch {
    // Nothing more can be done. If storage fails too, the page already warns of it.
  }
}

export function keepTab(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let written: unknown;
  const flush = () => {
    if (written === state.peek()) return false;
    written = state.peek();
    write();
    return true;
  };
  const tick = () => {
    timer = flush() ? setTimeout(tick, GAP_MS) : undefined;
  };
  effect(() => {
    if (state.value !== written && timer === undefined) tick();
  });
  addEventListener("beforeunload", (event) => {
    flush();
    if (library.unstored.peek().length > 0) event.preventDefault();
  });
}
