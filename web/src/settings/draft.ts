// What a control shows between the user's change and the engine's reply.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { opening, text } from "../keeping/session";
import type { Edit } from "../protocol";
import { refuseEdit } from "../ui/notices";
import { applyEdit, layer, setHalfTyped } from "./forms";

/** Typing is put into the text after a pause this long. */
const PAUSE_MS = 600;

export interface Draft {
  shown: string;
  /** The user is typing this, and may go on. */
  type: (typed: string) => void;
  /** The user has chosen this. */
  set: (chosen: string) => void;
  /** The user has finished typing. */
  finish: () => void;
}

interface Typed {
  words: string;
  /** The text that has taken them in. They stay as typed until that changes, as on an undo. */
  takenBy?: string;
}

/** A `live` field changes the text at each pause; any other only when it is finished. */
export function useDraft(value: string, toEdit: (typed: string) => Edit, live = true): Draft {
  const id = useId();
  const [typed, setTyped] = useState<Typed>();
  const state = useRef<{ turn: number; finish?: () => void; timer?: number }>({ turn: 0 }).current;
  // A box that is taken off the screen may never hear that it has lost the focus.
  useLayoutEffect(() => () => state.finish?.(), []);

  function begin(words: string) {
    clearTimeout(state.timer);
    setTyped({ words });
    const [turn, rule] = [++state.turn, opening.peek()];
    const wanted = { edit: toEdit(words), layer: layer.peek() };
    const settle = (left?: Typed) => {
      if (turn !== state.turn) return;
      state.finish = () => setTyped(undefined);
      setHalfTyped(id, undefined);
      setTyped(left);
    };
    state.finish = () => {
      clearTimeout(state.timer);
      state.finish = undefined;
      if (rule !== opening.peek()) return;
      void applyEdit(wanted.edit, wanted.layer)
        .catch(refuseEdit)
        .then(() => settle());
    };
    return { wanted, settle };
  }

  const isShown = typed && (typed.takenBy === undefined || typed.takenBy === text.value);
  return {
    shown: isShown ? typed.words : value,
    type(words) {
      const { wanted, settle } = begin(words);
      setHalfTyped(id, wanted);
      if (!live || words.trim() === "") return;
      // What is half typed may well be refused, so that goes unsaid until the user has finished.
      state.timer = window.setTimeout(() => {
        applyEdit(wanted.edit, wanted.layer).then(
          () => settle({ words, takenBy: text.peek() }),
          () => undefined,
        );
      }, PAUSE_MS);
    },
    set(chosen) {
      begin(chosen);
      state.finish?.();
    },
    finish: () => state.finish?.(),
  };
}
