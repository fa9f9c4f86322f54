// What a control shows between the user's change and the engine's reply.

import { useId, useRef, useState } from "preact/hooks";
import type { Edit } from "../protocol";
import { complain } from "../ui/notices";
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

/** A `live` field changes the text at each pause; any other only when it is finished. */
export function useDraft(value: string, toEdit: (typed: string) => Edit, live = true): Draft {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const state = useRef<{ turn: number; send?: () => void; timer?: number }>({ turn: 0 }).current;

  function begin(typed: string) {
    clearTimeout(state.timer);
    setDraft(typed);
    const turn = ++state.turn;
    const wanted = { edit: toEdit(typed), layer: layer.peek() };
    state.send = () => {
      clearTimeout(state.timer);
      state.send = undefined;
      void applyEdit(wanted.edit, wanted.layer)
        .catch(complain)
        .then(() => {
          if (turn !== state.turn) return;
          setHalfTyped(id, undefined);
          setDraft(undefined);
        });
    };
    return { wanted, turn };
  }

  return {
    shown: draft ?? value,
    type(typed) {
      const { wanted, turn } = begin(typed);
      setHalfTyped(id, wanted);
      if (!live || typed.trim() === "") return;
      // What is half typed may well be refused, so that goes unsaid until the user has finished.
      state.timer = window.setTimeout(() => {
        applyEdit(wanted.edit, wanted.layer).then(
          () => {
            if (turn !== state.turn) return;
            setHalfTyped(id, undefined);
            state.send = () => setDraft(undefined);
          },
          () => undefined,
        );
      }, PAUSE_MS);
    },
    set(chosen) {
      begin(chosen);
      state.send?.();
    },
    finish: () => state.send?.(),
  };
}
