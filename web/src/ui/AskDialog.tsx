// A dialog that asks for one piece of text, and stays open if that is refused.

import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";
import { messageOf } from "./notices";

export interface Asking {
  title: string;
  label: string;
  button: string;
  hint?: string;
  start?: string;
  long?: boolean;
  use: (text: string) => Promise<void> | void;
}

export function AskDialog({ asking, onClose }: { asking: Asking; onClose: () => void }) {
  const [text, setText] = useState(asking.start ?? "");
  const [refusal, setRefusal] = useState<string>();
  const [busy, setBusy] = useState(false);
  async function submit() {
    if (busy) return;
    setBusy(true);
    try {
      await asking.use(text);
      onClose();
    } catch (error) {
      setRefusal(messageOf(error));
      setBusy(false);
    }
  }
  const box = {
    autofocus: true,
    required: true,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  };
  return (
    <Dialog title={asking.title} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {asking.hint && <p class="hint">{asking.hint}</p>}
        <label class="stacked">
          {asking.label}
          {asking.long ? (
            <textarea rows={8} {...box} />
          ) : (
            <input type="text" autocomplete="off" maxLength={200} {...box} />
          )}
        </label>
        {refusal && (
          <p class="refusal" role="alert">
            {refusal}
          </p>
        )}
        <div class="buttons end">
          {busy && <progress aria-label="Working" />}
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button class="primary">{asking.button}</button>
        </div>
      </form>
    </Dialog>
  );
}

/** The function opens the dialog, which the caller renders. */
export function useAsk() {
  const [asking, ask] = useState<Asking>();
  const dialog = asking && <AskDialog asking={asking} onClose={() => ask(undefined)} />;
  return [ask, dialog] as const;
}
