// How to play the rule well: each choice's rule of thumb, and its likeliest situations.

import type { Aids, ChoiceAid } from "../protocol";
import { copy } from "../sharing/save";
import { clip } from "../ui/Prose";
import { FigureTable } from "./FigureTable";
import { Folded } from "./Folded";

function Choice({ before, statement, after, rule, table }: ChoiceAid) {
  return (
    <>
      <div class="stack tight">
        <p>
          {clip(before)} <code>{clip(statement)}</code>
          {after}
        </p>
        {rule !== "" && (
          <>
            <pre class="rule-of-thumb">{clip(rule)}</pre>
            <p>
              <button class="small" onClick={() => void copy("Rule of thumb", rule)}>
                Copy the rule of thumb
              </button>
            </p>
          </>
        )}
      </div>
      {table && <FigureTable table={table} />}
    </>
  );
}

export function PlayAids({ heading, note, cases }: Aids) {
  return (
    <section class="stack play-aids" aria-label={heading}>
      <h2>{heading}</h2>
      {note !== "" && <p class="hint">{note}</p>}
      {cases.map(({ summary, choices }, index) =>
        choices.length === 0 ? (
          <p key={index}>{clip(summary)}</p>
        ) : (
          <Folded key={index} title={clip(summary)}>
            {choices.slice(0, 100).map((choice, index) => (
              <Choice key={index} {...choice} />
            ))}
          </Folded>
        ),
      )}
    </section>
  );
}
