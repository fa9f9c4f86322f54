// The form of the open rule, and the edits that it asks the engine to make to the text.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { desk } from "../engine/connection";
import { Stopped } from "../engine/failures";
import { Lane } from "../engine/lane";
import { note, setNote } from "../keeping/notes";
import { change, opening, text } from "../keeping/session";
import type { Edit, Form, Layer } from "../protocol";
import { forgetRefusals, tell } from "../ui/notices";

export interface Wanted {
  edit: Edit;
  layer: Layer;
}

export const PLAIN: Layer = { kind: "plain" };

export const layer = signal<Layer>(PLAIN);
/** The latest form that could be made, and the text that it was made from. */
const made = signal<{ form: Form; text: string } | undefined>(undefined);
export const form = computed(() => made.value?.form);
/** Why no form can be made of the present text, if none can. */
export const formFailure = signal<unknown>(undefined);

/** What is in a field but not yet in the text, by field, so that a reload can finish the job. */
export const halfTyped = signal(new Map<string, Wanted>());

export function setHalfTyped(field: string, wanted: Wanted | undefined): void {
  if (!wanted && !halfTyped.peek().has(field)) return;
  const next = new Map(halfTyped.peek());
  if (wanted) next.set(field, wanted);
  else next.delete(field);
  halfTyped.value = next;
}

/** The text from before the forms began to change the plain rule. */
export const earlier = computed(() => note("earlier"));

/** Makes the plain rule as it stands the one that later changes are measured from. */
export function acceptChanges(): void {
  setNote("earlier", undefined);
}

const layerKey = (layer: Layer) =>
  JSON.stringify([
    layer.kind,
    "name" in layer && layer.name,
    ("side" in layer && layer.side) || "",
  ]);

const same = (one: Layer, other: Layer) => layerKey(one) === layerKey(other);

function show(next: Form, from: string): void {
  batch(() => {
    made.value = { form: next, text: from };
    formFailure.value = undefined;
    if (!same(next.layer, layer.peek())) layer.value = next.layer;
  });
}

async function makeEdit({ edit, layer: target }: Wanted, gesture?: string): Promise<void> {
  const [before, rule, shown] = [text.peek(), opening.peek(), layer.peek()];
  const edited = await desk.ask("edit", { text: before, layer: target, edit });
  if (rule !== opening.peek()) return;
  if (before !== text.peek()) return makeEdit({ edit, layer: target }, gesture);
  batch(() => {
    change(edited.text, gesture);
    forgetRefusals();
    if (edited.note !== null) tell(edited.note);
    if (target.kind === "plain" && earlier.peek() === undefined) setNote("earlier", before);
    // The user may have turned to another layer meanwhile.
    if (shown === layer.peek() && same(shown, target)) show(edited.form, edited.text);
  });
}

let queue: Promise<unknown> = Promise.resolve();
const latest = new Map<string, Edit>();

/** Edits are made in order. Of those that wait to set one value, only the last is made. */
export function applyEdit(edit: Edit, target = layer.peek()): Promise<void> {
  const gesture = edit.kind === "set" ? JSON.stringify([target, edit.path]) : undefined;
  if (gesture) latest.set(gesture, edit);
  const rule = opening.peek();
  const done = queue.then(async () => {
    if (rule !== opening.peek() || (gesture && latest.get(gesture) !== edit)) return;
    await makeEdit({ edit, layer: target }, gesture);
  });
  queue = done.catch(() => undefined);
  return done;
}

/** Keeps the form in step with the text, however that changes. */
export function followText(): void {
  const lane = new Lane();
  let followed = opening.peek();
  opening.subscribe((rule) => {
    // The first rule may have come with a layer.
    if (rule === followed) return;
    followed = rule;
    batch(() => {
      layer.value = PLAIN;
      made.value = undefined;
      formFailure.value = undefined;
      halfTyped.value = new Map();
      forgetRefusals();
    });
  });
  effect(() => {
    const asked = { text: text.value, layer: layer.value };
    const now = made.value;
    if (now?.text === asked.text && same(now.form.layer, asked.layer)) {
      formFailure.value = undefined;
      return;
    }
    const isLatest = () => asked.text === text.peek() && asked.layer === layer.peek();
    untracked(() =>
      lane.run(async (connection) => {
        try {
          const next = await connection.ask("form", asked);
          if (isLatest()) show(next, asked.text);
        } catch (error) {
          if (isLatest() && !(error instanceof Stopped)) formFailure.value = error;
        }
      }),
    );
  });
}
