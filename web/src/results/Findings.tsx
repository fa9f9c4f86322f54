// The engine's sentences.

import type { Answer, Finding, Gloss } from "../protocol";
import { Prose, clip } from "../ui/Prose";

export function Glosses({ glosses }: { glosses: Gloss[] }) {
  return (
    <>
      {glosses.map(({ term, meaning }) => (
        <p key={term} class="gloss">
          <dfn>{term}</dfn>: {meaning}
        </p>
      ))}
    </>
  );
}

export function Findings({ findings, lead }: { findings: Finding[]; lead?: boolean }) {
  return (
    <ul class={lead ? "findings lead" : "findings"}>
      {findings.slice(0, 100).map(({ text, glosses }, index) => (
        <li key={index}>
          <p>
            <Prose text={text} />
          </p>
          <Glosses glosses={glosses} />
        </li>
      ))}
    </ul>
  );
}

export function Picks({ groups }: { groups: Answer["picks"] }) {
  return (
    <>
      {groups.map(({ heading, picks }) => (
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
        </section>
      ))}
    </>
  );
}
