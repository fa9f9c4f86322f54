// Colours and completions for rule text, from the engine's outline of the file.

import { snippetCompletion, type CompletionContext } from "@codemirror/autocomplete";
import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Completion, Outline, Snippet, Span } from "../protocol";

interface Known {
  stretches: DecorationSet;
  tokens: DecorationSet;
  names: Completion[];
}

export const setOutline = StateEffect.define<Outline>();

const stretch = Decoration.mark({ class: "code-rule", inclusive: true });

function decorate({ stretches, tokens, names }: Outline): Known {
  const filled = ({ from, to }: Span) => from < to;
  const marks = tokens
    .filter(filled)
    .map(({ from, to, kind }) => Decoration.mark({ class: `rule-${kind}` }).range(from, to));
  return {
    stretches: Decoration.set(
      stretches.filter(filled).map(({ from, to }) => stretch.range(from, to)),
    ),
    tokens: Decoration.set(marks, true),
    names,
  };
}

/** Until the next outline comes, the last one moves along with the typing. */
export const outline = StateField.define<Known>({
  create: () => ({ stretches: Decoration.none, tokens: Decoration.none, names: [] }),
  update(known, { changes, effects }) {
    const fresh = effects.find((effect) => effect.is(setOutline));
    if (fresh) return decorate(fresh.value);
    const { stretches, tokens, names } = known;
    return { stretches: stretches.map(changes), tokens: tokens.map(changes), names };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ tokens }) => tokens),
    EditorView.decorations.from(field, ({ stretches }) => stretches),
  ],
});

/** The rule text that `position` is in, if any. */
export function stretchAt(state: EditorState, position: number): Span | undefined {
  const { value, from, to } = state.field(outline).stretches.iter(position);
  return value !== null && from <= position ? { from, to } : undefined;
}

export function allowsLines(state: EditorState, { to }: Span): boolean {
  return ["'''", '"""'].includes(state.sliceDoc(to, to + 3));
}

export function completions(snippets: () => Snippet[]) {
  return (context: CompletionContext) => {
    const word = context.matchBefore(/[\p{L}_][\p{L}\d_]*/u);
    const inRule = stretchAt(context.state, context.pos);
    if (!context.explicit && !(word && inRule)) return null;
    const names = context.state
      .field(outline)
      .names.map(({ label, detail }) => ({ label, detail }));
    const pieces = snippets()
      .filter(({ place }) =>
        inRule ? place === "rule" && allowsLines(context.state, inRule) : place === "file",
      )
      .map(({ label, template }) => snippetCompletion(template, { label, boost: -50 }));
    return {
      from: word?.from ?? context.pos,
      options: [...names, ...pieces],
      validFor: /^[\p{L}\d_]*$/u,
    };
  };
}
