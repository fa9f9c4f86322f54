// Makes the editor, and keeps it and the open rule's text the same.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { checked } from "../engine/facts";
import { sentence } from "../engine/failures";
import { Lane } from "../engine/lane";
import { TOO_BIG, isTooBig } from "../keeping/limits";
import { change, opening, text } from "../keeping/session";
import type { Problem, Snippet } from "../protocol";
import { acceptChanges } from "../settings/forms";
import { sought } from "../shell/view";
import { complain } from "../ui/notices";
import { tomlColours, tomlLanguage } from "./language";
import { completions, outline, setOutline } from "./ruleText";

/** Marks a change that the text has had already. */
const fromOutside = Annotation.define<true>();

const lane = new Lane();

const refuseHugeText = EditorState.changeFilter.of(({ newDoc, startState }) => {
  if (newDoc.length <= startState.doc.length || !isTooBig(newDoc.toString())) return true;
  complain(TOO_BIG);
  return false;
});

const passOnTyping = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
  if (!docChanged || transactions.some((made) => made.annotation(fromOutside))) return;
  change(state.doc.toString(), "typing");
  acceptChanges();
});

/** Replaces only the stretch that differs, so that the view stays where it is. */
function takeText(view: EditorView, next: string): void {
  const now = view.state.doc.toString();
  if (now === next) return;
  const shorter = Math.min(now.length, next.length);
  let [from, tail] = [0, 0];
  while (from < shorter && now[from] === next[from]) from++;
  while (tail < shorter - from && now.at(-1 - tail) === next.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: now.length - tail, insert: next.slice(from, next.length - tail) },
    selection: view.hasFocus ? { anchor: next.length - tail } : undefined,
    scrollIntoView: view.hasFocus,
    annotations: fromOutside.of(true),
    filter: false,
  });
}

function underline(view: EditorView): void {
  const found = checked.value;
  if (found?.text !== text.peek()) return;
  const end = view.state.doc.length;
  const marks = (problems: Problem[], severity: Diagnostic["severity"]) =>
    problems.flatMap(({ span, message, advice }) => {
      if (!span) return [];
      const [from, to] = [Math.min(span.from, end), Math.min(span.to, end)];
      return { from, to, severity, message: `${sentence(message)} ${sentence(advice)}` };
    });
  const all = [...marks(found.mistakes, "error"), ...marks(found.warnings, "warning")];
  view.dispatch(setDiagnostics(view.state, all));
}

function colour(view: EditorView, asked: string): void {
  lane.run(async (connection) => {
    // Without an outline there are only fewer colours. The check says what is wrong.
    const found = await connection.ask("outline", { text: asked }).catch(() => undefined);
    if (found && asked === text.peek()) view.dispatch({ effects: setOutline.of(found) });
  });
}

function seek(view: EditorView): void {
  if (!sought.value) return;
  const anchor = Math.min(sought.value.from, view.state.doc.length);
  sought.value = undefined;
  view.dispatch({
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: "center" }),
  });
  view.focus();
}

/** Where the user was when they last left the editor. */
let left: { rule: number; cursor: number } | undefined;

export function createEditor(parent: HTMLElement, snippets: () => Snippet[]) {
  const rule = opening.peek();
  const anchor = left?.rule === rule ? Math.min(left.cursor, text.peek().length) : 0;
  const view = new EditorView({
    parent,
    doc: text.peek(),
    selection: { anchor },
    scrollTo: EditorView.scrollIntoView(anchor, { y: "center" }),
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      bracketMatching(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Rule text", tabindex: "0" }),
      Prec.highest(outline),
      tomlLanguage,
      syntaxHighlighting(tomlColours),
      autocompletion({ override: [completions(snippets)], icons: false }),
      // Tab leaves the editor unless it takes a completion, so the keyboard is never trapped.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      refuseHugeText,
      passOnTyping,
    ],
  });
  const watchers = [
    text.subscribe((next) => {
      takeText(view, next);
      colour(view, next);
    }),
    effect(() => underline(view)),
    effect(() => seek(view)),
  ];
  const destroy = () => {
    for (const stop of watchers) stop();
    left = { rule, cursor: view.state.selection.main.head };
    view.destroy();
  };
  return { view, destroy };
}
