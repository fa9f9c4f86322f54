// Undo and redo for one rule, shared by the forms and the editor.

import { signal } from "@preact/signals";

const MOST_STEPS = 200;
const MOST_CHARACTERS = 20_000_000;
/** Changes of one gesture that come closer together than this are undone as one. */
const PAUSE_MS = 800;

export class History {
  readonly past = signal<string[]>([]);
  readonly future = signal<string[]>([]);
  private last: { gesture?: string; time: number } = { time: 0 };

  /** Notes that `before` is being replaced, by typing, dragging or some such `gesture`. */
  record(before: string, gesture?: string): void {
    const time = performance.now();
    const goesOn = gesture && gesture === this.last.gesture && time - this.last.time < PAUSE_MS;
    this.last = { gesture, time };
    this.future.value = [];
    if (goesOn) return;
    const room = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS / (before.length + 1)));
    this.past.value = [...this.past.value, before].slice(-room);
  }

  /** The text one step back or forward from `now`, or `undefined` if there is none. */
  step(direction: "undo" | "redo", now: string): string | undefined {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const text = from.value.at(-1);
    if (text === undefined) return undefined;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, now];
    this.last = { time: 0 };
    return text;
  }
}
