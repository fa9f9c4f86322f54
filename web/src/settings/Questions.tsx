// The file's own questions, and a menu of common ones to add.

import type { Form } from "../protocol";
import { IconButton } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { tryEdit } from "./FieldRow";

export function Questions({ form }: { form: Form }) {
  const offers = form.offers.map(({ id, label }) => ({
    label,
    run: () => tryEdit({ kind: "addQuestion", id }),
  }));
  return (
    <section class="group" aria-label="Questions">
      <div class="group-head">
        <h3>Questions</h3>
        {offers.length > 0 && <Menu label="Add a question" items={offers} />}
      </div>
      <ul class="questions">
        {form.questions.map(({ name, label, removable }) => (
          <li key={name}>
            <span>{label}</span>
            {removable && (
              <IconButton
                icon="close"
                label={`Remove the question: ${label}`}
                onClick={() => tryEdit({ kind: "removeQuestion", name })}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
