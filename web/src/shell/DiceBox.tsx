// A box for a quick dice question.

import { useState } from "preact/hooks";
import { note, setNote } from "../keeping/notes";
import { openDice } from "../keeping/opening";
import { messageOf } from "../ui/notices";
import { Prose } from "../ui/Prose";
import { showResults } from "./view";

export function DiceBox() {
  const [refusal, setRefusal] = useState<string>();
  const question = note("dice") ?? "";
  async function ask() {
    try {
      await openDice(question);
      setNote("dice", question);
      showResults();
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }
  return (
    <form
      class="dice-box"
      onSubmit={(event) => {
        event.preventDefault();
        void ask();
      }}
    >
      <input
        type="text"
        aria-label="A quick dice question"
        placeholder="Dice, such as 2d6 >= 8"
        required
        maxLength={1000}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={question}
        onInput={(event) => setNote("dice", event.currentTarget.value)}
      />
      <button>Ask</button>
      {refusal && (
        <p class="refusal" role="alert">
          <Prose text={refusal} />
        </p>
      )}
    </form>
  );
}
