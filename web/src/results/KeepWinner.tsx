// Adds the winner of a tuning to the rule, as a variant.

import { useEffect } from "preact/hooks";
import { Engine } from "../engine/connection";
import { change, text } from "../keeping/session";
import type { Study } from "../protocol";
import { useAsk } from "../ui/AskDialog";
import { tell } from "../ui/notices";
import { stale } from "./live";

const engine = new Engine();

async function keep(study: Study, name: string): Promise<void> {
  const { saved } = await engine.ask("study", {
    ...study,
    options: { ...study.options, save: name },
  });
  if (saved === null) throw new Error("No setting meets your limits, so there is none to keep.");
  if (study.scenarios[0]?.text !== text.peek()) throw new Error("The rule has changed meanwhile.");
  change(saved);
  tell(`Kept as the variant “${name}”.`);
}

export function KeepWinner({ study }: { study: Study }) {
  const [ask, dialog] = useAsk();
  // Closing the dialog stops the work.
  const isOpen = dialog !== undefined;
  useEffect(() => (isOpen ? () => engine.close() : undefined), [isOpen]);
  const title = "Keep the best as a variant";
  const use = (name: string) => keep(study, name);
  return (
    <div class="buttons">
      <button
        class="primary"
        disabled={stale.value}
        onClick={() => ask({ title, label: "Name of the variant", button: "Keep", use })}
      >
        {title}
      </button>
      {dialog}
    </div>
  );
}
