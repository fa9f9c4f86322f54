// Puts a snippet where it belongs.

import { snippet } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import type { Snippet } from "../protocol";
import { tell } from "../ui/notices";
import { allowsLines, stretchAt } from "./ruleText";

/** Rule text goes on a line of its own after the cursor's, and anything else at the file's end. */
export function insertSnippet(view: EditorView, { place, template }: Snippet): void {
  const { doc, selection } = view.state;
  const stretch = stretchAt(view.state, selection.main.head);
  view.focus();
  if (place === "file") {
    snippet(`\n${template}\n`)(view, null, doc.length, doc.length);
    return;
  }
  if (!stretch) {
    tell("First put the cursor inside a step, where the new lines should go.");
    return;
  }
  const line = doc.lineAt(selection.main.head);
  let position = Math.min(line.to, stretch.to);
  if (!allowsLines(view.state, stretch)) {
    // Only a string in triple quotes can have several lines.
    const insert = doc.sliceString(stretch.to, stretch.to + 1).repeat(2);
    view.dispatch({
      changes: [
        { from: stretch.from - 1, insert },
        { from: stretch.to + 1, insert },
      ],
    });
    position += insert.length;
  }
  snippet(line.text.trim() === "" ? template : `\n${template}`)(view, null, position, position);
}
