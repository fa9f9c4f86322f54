// A box for quick dice questions, which the command `odds` answers.

import { useRef, useState } from "preact/hooks";
import { Mistakes } from "../engine/failures";
import { diceQuestions, openDice } from "../keeping/opening";
import { messageOf } from "../ui/notices";
import { Prose } from "../ui/Prose";
import { showResults } from "./view";

/** `answered` is for the box that stands over its own answer. */
export function DiceBox({ answered = false }: { answered?: boolean }) {
  const [refusal, setRefusal] = useState<string>();
  const [question, setQuestion] = useState(diceQuestions() ?? "");
  const box = useRef<HTMLInputElement>(null);
  async function ask() {
    try {
      await openDice(question);
      showResults();
    } catch (error) {
      setRefusal(messageOf(error));
      const span = error instanceof Mistakes ? error.problems[0]?.span : undefined;
      if (span) {
        box.current?.focus();
        box.current?.setSelectionRange(span.from, span.to);
      }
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
        ref={box}
        type="text"
        aria-label="A quick dice question"
        placeholder="Dice, such as 2d6 >= 8"
        required
        maxLength={1000}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={question}
        onInput={(event) => setQuestion(event.currentTarget.value)}
      />
      <button>Ask</button>
      {answered && !refusal && (
        <p class="hint">
          <Prose text="To set questions side by side, put `;` between them: `3d6; highest(3, 4d6)`" />
        </p>
      )}
      {refusal && (
        <p class="refusal" role="alert">
          <Prose text={refusal} />
        </p>
      )}
    </form>
  );
}
