// One labelled value of a form.

import type { Edit, Field } from "../protocol";
import { IconButton } from "../ui/Icon";
import { refuseEdit } from "../ui/notices";
import { GoalPicker, Segments, Slider, Switch, TextBox, WordList } from "./controls";
import { useDraft } from "./draft";
import { applyEdit } from "./forms";

/** Makes an edit that has no field of its own to show a refusal in. */
export function tryEdit(edit: Edit): void {
  applyEdit(edit).catch(refuseEdit);
}

const fitSideBySide = (words: string[]) =>
  words.length > 1 && words.length <= 4 && words.join("").length <= 22;

export function FieldRow({ field }: { field: Field }) {
  const { control, label, path } = field;
  const draft = useDraft(field.value, (value) => ({ kind: "set", path, value }));
  const shared = { draft, label };
  return (
    <div class={`field ${control.kind}${field.overridden ? " overridden" : ""}`}>
      <span class="field-label">
        {label}
        {field.overridden && (
          <IconButton
            icon="undo"
            label={`Reset ${label}`}
            onClick={() => tryEdit({ kind: "reset", path })}
          />
        )}
      </span>
      {control.kind === "slider" && (
        <>
          <TextBox draft={draft} label={`${label}, as a number`} numeric />
          <Slider {...shared} range={control} />
        </>
      )}
      {control.kind === "number" && <TextBox {...shared} numeric />}
      {control.kind === "text" && <TextBox {...shared} />}
      {control.kind === "switch" && <Switch {...shared} />}
      {control.kind === "goal" && <GoalPicker {...shared} goal={control} />}
      {control.kind === "choice" &&
        (fitSideBySide(control.words) ? (
          <Segments {...shared} words={control.words} />
        ) : (
          <WordList {...shared} words={control.words} />
        ))}
      {field.about && <p class="hint">{field.about}</p>}
    </div>
  );
}

export function FieldRows({ fields }: { fields: Field[] }) {
  return (
    <>
      {fields.map((field) => (
        <FieldRow key={JSON.stringify(field.path)} field={field} />
      ))}
    </>
  );
}

export function NoteRow({ field }: { field: Field }) {
  const draft = useDraft(field.value, (value) => ({ kind: "set", path: field.path, value }));
  return (
    <label class="stacked">
      {field.label}
      <textarea
        rows={3}
        value={draft.shown}
        onInput={(event) => draft.type(event.currentTarget.value)}
        onBlur={draft.finish}
      />
    </label>
  );
}
