// The forms that are made from the rule.

import { opening } from "../keeping/session";
import type { Form } from "../protocol";
import { Failure } from "../shell/Failure";
import { clip } from "../ui/Prose";
import { Changes } from "./Changes";
import { FieldRow, FieldRows, NoteRow } from "./FieldRow";
import { form, formFailure } from "./forms";
import { GridSection } from "./GridSection";
import { LayerPicker } from "./LayerPicker";
import { Questions } from "./Questions";

/** More than this of any one thing would slow the page, and is left to the rule text. */
const MOST = { fields: 100, grids: 30 };

function Fields({ form: whole }: { form: Form }) {
  const form = {
    ...whole,
    parameters: whole.parameters.slice(0, MOST.fields),
    state: whole.state.slice(0, MOST.fields),
    questions: whole.questions.slice(0, MOST.fields),
    grids: whole.grids.slice(0, MOST.grids),
  };
  const lists = ["parameters", "state", "questions", "grids"] as const;
  const isPlain = form.layer.kind === "plain";
  return (
    <>
      <section class="group" aria-label="Numbers and choices">
        {isPlain && form.about.value !== "" && (
          <p class="hint rule-note">{clip(form.about.value)}</p>
        )}
        {!isPlain && <NoteRow field={form.about} />}
        <FieldRows fields={[...form.parameters, form.turns]} />
        {form.notes.map((note) => (
          <p key={note} class="hint">
            {note}
          </p>
        ))}
      </section>
      {form.player.length > 0 && (
        <section class="group" aria-label="The player">
          <h3>The player</h3>
          <FieldRows fields={form.player} />
        </section>
      )}
      {form.grids.map((grid) => (
        <GridSection key={JSON.stringify(grid.path)} grid={grid} />
      ))}
      {form.state.length > 0 && (
        <section class="group" aria-label="At the start of a game">
          <h3>At the start of a game</h3>
          <FieldRows fields={form.state} />
        </section>
      )}
      <Questions form={form} />
      {isPlain && (
        <section class="group" aria-label="Title and note">
          {form.title && <FieldRow field={form.title} />}
          <NoteRow field={form.about} />
        </section>
      )}
      {lists.some((list) => form[list].length < whole[list].length) && (
        <p class="hint">This rule has more than the forms can show. The rest is in its text.</p>
      )}
    </>
  );
}

export function Settings() {
  const shown = form.value;
  const broken = formFailure.value !== undefined;
  return (
    <div class="settings" key={opening.value}>
      <h2 class="unseen">Settings</h2>
      {broken && <Failure lead="The forms cannot read the rule text." error={formFailure.value} />}
      {shown && (
        <fieldset disabled={broken}>
          <LayerPicker />
          <Fields key={JSON.stringify(shown.layer)} form={shown} />
          <Changes form={shown} />
        </fieldset>
      )}
    </div>
  );
}
