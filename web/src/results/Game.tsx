// One game, roll by roll, as the terminal prints it. A blank line there starts a new card here.

import { useState } from "preact/hooks";

const CARDS_AT_A_TIME = 60;
const MOST_LINES = 300;

/** A line hangs under its own indent when it has to wrap. */
function Line({ line }: { line: string }) {
  const [, label = "", rest = ""] = /^ {2}(\S.*?) {2,}(.*)$/.exec(line) ?? ["", "", line.trim()];
  const isOutcome = label.startsWith("=>");
  return (
    <div class={isOutcome ? "game-line outcome" : "game-line"}>
      <span>{label.replace("=> ", "")}</span>
      <span>{rest}</span>
    </div>
  );
}

export function Game({ text }: { text: string }) {
  const [shown, setShown] = useState(CARDS_AT_A_TIME);
  const cards = text.trim().split(/\n{2,}/);
  return (
    <div class="game">
      {cards.slice(0, shown).map((card, index) => {
        const [heading, ...lines] = card.split("\n");
        if (lines.length === 0) return <h2 key={index}>{heading}</h2>;
        return (
          <div key={index} class="game-turn">
            <h3>{heading}</h3>
            {lines.slice(0, MOST_LINES).map((line, index) => (
              <Line key={index} line={line} />
            ))}
            {lines.length > MOST_LINES && (
              <p class="hint">And {lines.length - MOST_LINES} more lines.</p>
            )}
          </div>
        );
      })}
      {cards.length > shown && (
        <button onClick={() => setShown(shown + CARDS_AT_A_TIME)}>Show more turns</button>
      )}
    </div>
  );
}
