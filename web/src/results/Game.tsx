// One game for each side, roll by roll, with a card for each turn.

import { useState } from "preact/hooks";
import type { Stage, Telling } from "../protocol";
import { Prose, clip } from "../ui/Prose";

const CARDS_AT_A_TIME = 60;
const MOST_LINES = 300;

function Card({ heading, lines }: Stage) {
  return (
    <div class="game-turn">
      <h3>{heading}</h3>
      {lines.slice(0, MOST_LINES).map(({ label, isOutcome, text }, index) => (
        <div key={index} class={isOutcome ? "game-line outcome" : "game-line"}>
          <span>{clip(label)}</span>
          <span>{clip(text)}</span>
        </div>
      ))}
      {lines.length > MOST_LINES && <p class="hint">And {lines.length - MOST_LINES} more lines.</p>}
    </div>
  );
}

export function Game({ heading, legend, stages }: Telling) {
  const [shown, setShown] = useState(CARDS_AT_A_TIME);
  return (
    <div class="game">
      <h2>{clip(heading)}</h2>
      {legend.map((sentence) => (
        <p key={sentence} class="hint">
          <Prose text={sentence} />
        </p>
      ))}
      {stages.slice(0, shown).map((stage, index) => (
        <Card key={index} {...stage} />
      ))}
      {stages.length > shown && (
        <button onClick={() => setShown(shown + CARDS_AT_A_TIME)}>Show more turns</button>
      )}
    </div>
  );
}
