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

/** The first sentence, after its topic. */
export function opening({ topic, sentences }: Finding): string {
  return `${topic === null ? "" : `${topic}: `}${sentences[0] ?? ""}`;
}

function Sentences({ finding, isHeadline }: { finding: Finding; isHeadline: boolean }) {
  const { topic, sentences, remarks } = finding;
  return (
    <>
      {isHeadline ? (
        <strong>{clip(opening(finding))}</strong>
      ) : (
        <p>
          {topic !== null && <b>{clip(topic)}: </b>}
          <Prose text={sentences[0] ?? ""} />
        </p>
      )}
      {sentences.slice(1).map((sentence, index) => (
        <p key={index}>
          <Prose text={sentence} />
        </p>
      ))}
      {remarks.map((remark) => (
        <p key={remark} class="small-print">
          {remark}
        </p>
      ))}
    </>
  );
}

export function Findings({ findings, lead }: { findings: Finding[]; lead?: boolean }) {
  const shown = findings.slice(0, 100);
  return (
    <>
      <ul class={lead ? "findings lead" : "findings"}>
        {shown.map((finding, index) => (
          <li key={index}>
            <Sentences finding={finding} isHeadline={lead === true && index === 0} />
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
