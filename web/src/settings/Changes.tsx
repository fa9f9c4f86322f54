// Offers to keep what has changed in the plain rule as a variant.

import { useEffect } from "preact/hooks";
import { desk } from "../engine/connection";
import type { Form } from "../protocol";
import { useAsk } from "../ui/AskDialog";
import { tell } from "../ui/notices";
import { useReply } from "../ui/useReply";
import { PLAIN, acceptChanges, applyEdit, earlier } from "./forms";

/** The values of a form that a variant could change. */
const values = ({ turns, parameters, state, player, grids }: Form) =>
  JSON.stringify([turns, parameters, state, player, grids], (key, value: unknown) =>
    key === "control" ? undefined : value,
  );

export function Changes({ form }: { form: Form }) {
  const [ask, dialog] = useAsk();
  const text = earlier.value;
  const before = useReply(
    () => (text === undefined ? undefined : desk.ask("form", { text, layer: PLAIN })),
    [text],
  ).value;
  // No variant can have other zones, so later changes are measured from the rule that has them.
  const hasOtherZones = !!before && JSON.stringify(before.zones) !== JSON.stringify(form.zones);
  useEffect(() => {
    if (hasOtherZones) acceptChanges();
  }, [hasOtherZones]);
  if (text === undefined || !before || hasOtherZones || form.layer.kind !== "plain") return dialog;
  if (values(before) === values(form)) return dialog;
  const keep = () =>
    ask({
      title: "Keep changes as a variant",
      hint: "The plain rule goes back to what it was, so that you can compare the two.",
      label: "Name of the variant",
      button: "Keep",
      use: async (name) => {
        await applyEdit({ kind: "keepAsVariant", name, earlier: text });
        tell(`Kept as the variant “${name}”.`);
        // The button that had the focus is gone.
        setTimeout(() => document.getElementById("layer")?.focus());
      },
    });
  return (
    <>
      <div class="changes">
        <button class="primary" onClick={keep}>
          Keep changes as a variant
        </button>
        <button class="quiet" title="Leave the changes in the plain rule" onClick={acceptChanges}>
          No thanks
        </button>
      </div>
      {dialog}
    </>
  );
}
