// What the engine finds in the open rule without playing it: mistakes, variants and measures.

import { batch, signal } from "@preact/signals";
import { opening, source } from "../keeping/session";
import type { Checked, Choices, Source } from "../protocol";
import { complain } from "../ui/notices";
import type { Connection } from "./connection";
import { Crash, Mistakes } from "./failures";
import { Lane } from "./lane";

/** Typing and dragging must pause this long before the text is checked. */
const QUIET_MS = 200;
const MOST_WAITS = 4;

/** The latest check, with the text that its offsets count in. */
export const checked = signal<(Checked & { text: string }) | undefined>(undefined);
/** From the latest text that had no mistake. */
export const choices = signal<Choices | undefined>(undefined);

async function examine(connection: Connection, asked: Source): Promise<void> {
  const isLatest = () => asked === source.peek();
  try {
    const found = await connection.ask("check", { source: asked });
    if (!isLatest()) return;
    checked.value = { ...found, text: asked.text };
    if (found.mistakes.length > 0) return;
    const next = await connection.ask("choices", { source: asked });
    if (isLatest()) choices.value = next;
  } catch (error) {
    if (!isLatest()) return;
    if (error instanceof Crash) complain(error);
    if (error instanceof Mistakes) {
      checked.value = { mistakes: error.problems, warnings: [], text: asked.text };
    }
  }
}

/** The check gives way for a while to `urgent`, which a phone may have no spare core for. */
export function followSource(urgent: Lane): void {
  const lane = new Lane();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function checkSoon(waits: number) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (urgent.busy && waits > 0) checkSoon(waits - 1);
      else lane.run((connection) => examine(connection, source.peek()));
    }, QUIET_MS);
  }
  source.subscribe(() => checkSoon(MOST_WAITS));
  opening.subscribe(() => {
    batch(() => {
      checked.value = undefined;
      choices.value = undefined;
    });
    checkSoon(MOST_WAITS);
  });
}
