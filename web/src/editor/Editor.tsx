// The whole file as text, with a menu of snippets above it and its mistakes below.

import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { desk } from "../engine/connection";
import { checked } from "../engine/facts";
import { opening } from "../keeping/session";
import type { Snippet } from "../protocol";
import { ProblemText } from "../shell/Failure";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { useReply } from "../ui/useReply";
import { createEditor } from "./setup";
import { insertSnippet } from "./snippets";

function Problems() {
  const found = checked.value;
  const problems = [...(found?.mistakes ?? []), ...(found?.warnings ?? [])];
  return (
    <div class="problems" role="status" aria-label="Mistakes and warnings">
      {found && problems.length === 0 && (
        <p class="good">
          <Icon name="check" /> No mistakes
        </p>
      )}
      {problems.slice(0, 20).map((problem, index) => (
        <p key={index} class={found?.mistakes.includes(problem) ? "mistake" : "warning"}>
          <Icon name="warning" />
          <span>
            <ProblemText problem={problem} />
          </span>
        </p>
      ))}
    </div>
  );
}

export function Editor() {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const snippets = useRef<Snippet[]>([]);
  snippets.current = useReply(() => desk.ask("snippets", {}), []).value ?? [];
  useLayoutEffect(() => {
    if (!parent.current) return;
    const editor = createEditor(parent.current, () => snippets.current);
    view.current = editor.view;
    return editor.destroy;
  }, [opening.value]);
  const items = snippets.current.map((piece) => ({
    label: piece.label,
    about: piece.about,
    run: () => {
      if (view.current) insertSnippet(view.current, piece);
    },
  }));
  return (
    <div class="editor">
      <h2 class="unseen">Rule text</h2>
      <div class="editor-bar">
        <p class="hint">The same rule as the forms.</p>
        <Menu label="Insert" items={items} />
      </div>
      <div class="editor-text" ref={parent} />
      <Problems />
    </div>
  );
}
