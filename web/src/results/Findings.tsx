// The engine's sentences.

import type { Answer, Finding, Gloss } from "../protocol";
import { Prose, clip } from "../ui/Prose";

/** Folded away, so that they never stand between a slider and the figures that it moves. */
export function Glosses({ glosses }: { glosses: Gloss[] }) {
  if (glosses.length === 0) return null;
  return (
    <details class="glosses">
      <summary>What the words mean</summary>
      {glosses.slice(0, 100).map(({ term, meaning }, index) => (
        <p key={index}>
          <dfn>{clip(term)}</dfn>: {clip(meaning)}
        </p>
      ))}
    </details>
  );
}

/** The first sentence is set as a headline. */
function Headline({ text }: { text: string }) {
  const found = text.search(/(?<=\.) (?=[“\p{Lu}])/u);
  const end = found < 0 ? text.length : found;
  return (
    <>
      <strong>{clip(text.slice(0, end))}</strong>
      {clip(text.slice(end))}
    </>
  );
}

export function Findings({ findings, lead }: { findings: Finding[]; lead?: boolean }) {
  const shown = findings.slice(0, 100);
  return (
    <>
      <ul class={lead ? "findings lead" : "findings"}>
        {shown.map(({ text }, index) => (
          <li key={index}>
            {lead && index === 0 ? <Headline text={text} /> : <Prose text={text} />}
          </li>
        ))}
      </ul>
      <Glosses glosses={shown.flatMap(({ glosses }) => glosses)} />
    </>
  );
}

export function Picks({ groups }: { groups: Answer["picks"] }) {
  return (
    <>
      {groups.map(({ heading, picks, note }) => (
        <section key={heading}>
          <h2>{clip(heading)}</h2>
          <ul class="picks">
            {picks.map(({ name, about, gains, costs }) => (
              <li key={name}>
                <h3>{clip(name)}</h3>
                {about && <p class="hint">{clip(about)}</p>}
                {gains.map((gain) => (
                  <p key={gain} class="gain">
                    <b>Gain</b> {clip(gain)}
                  </p>
                ))}
                {costs.map((cost) => (
                  <p key={cost} class="cost">
                    <b>Cost</b> {clip(cost)}
                  </p>
                ))}
              </li>
            ))}
          </ul>
          {note && <p class="hint">{clip(note)}</p>}
        </section>
      ))}
    </>
  );
}
