// The keys that work everywhere.

import { saveFile } from "../keeping/opening";
import { step } from "../keeping/session";
import { halfTyped } from "../settings/forms";

/** Whether undo here is the browser's own, of typing that is no part of the rule's text yet. */
function hasOwnUndo(target: EventTarget | null): boolean {
  const box =
    target instanceof Element && target.matches("input[type=text], input[type=number], textarea");
  return (
    box && (halfTyped.peek().size > 0 || !target.closest(".settings") || !!target.closest("dialog"))
  );
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "s") saveFile();
    else if (hasOwnUndo(event.target)) return;
    else if (key === "z") step(event.shiftKey ? "redo" : "undo");
    else if (key === "y") step("redo");
    else return;
    event.preventDefault();
  });
}
