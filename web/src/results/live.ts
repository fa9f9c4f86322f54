// Has the results in view worked out again whenever their study changes.

import { computed, effect, untracked } from "@preact/signals";
import { opening } from "../keeping/session";
import { command } from "../shell/view";
import { Inquiry } from "./inquiry";
import { studyFor, type Command } from "./studies";

/** Half a word is nearly always a mistake, so typing must pause this long to be answered. */
const TYPING_MS = 300;

const inquiries: Record<Command, Inquiry> = {
  run: new Inquiry(),
  compare: new Inquiry(),
  sweep: new Inquiry(),
  tune: new Inquiry(),
  roll: new Inquiry(),
  luck: new Inquiry(),
};

export const inquiry = computed(() => inquiries[command.value]);
export const study = computed(() => studyFor(command.value));
const key = computed(() => (study.value ? JSON.stringify(study.value) : ""));

/** Whether the results on screen answer something other than what is now asked. */
export const stale = computed(() => {
  const shown = inquiry.value.shown.value;
  return shown !== undefined && shown.key !== key.value;
});

export function askAgain(): void {
  const asked = study.peek();
  if (asked) inquiry.peek().ask(asked, key.peek());
}

export function followStudy(): void {
  let lastOpening = 0;
  effect(() => {
    const [active, asked, rule] = [inquiry.value, key.value, opening.value];
    let timer: ReturnType<typeof setTimeout> | undefined;
    untracked(() => {
      if (rule !== lastOpening) for (const each of Object.values(inquiries)) each.forget();
      lastOpening = rule;
      if (asked === "") return;
      if (document.activeElement?.matches(".cm-content, .study-form input")) {
        active.status.value = { kind: "working" };
        timer = setTimeout(askAgain, TYPING_MS);
      } else {
        askAgain();
      }
    });
    return () => {
      clearTimeout(timer);
      active.pause();
    };
  });
}
