// Says what went wrong, with the engine's advice and a way to the spot.

import type { ComponentChildren } from "preact";
import { Mistakes, sentence } from "../engine/failures";
import type { Problem } from "../protocol";
import { compact } from "../sharing/link";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/notices";
import { Prose } from "../ui/Prose";
import { showInText } from "./view";

export function ProblemText({ problem }: { problem: Problem }) {
  const { span, line } = problem;
  return (
    <>
      <Prose text={sentence(problem.message)} /> <Prose text={sentence(problem.advice)} />{" "}
      {span && line !== null && !compact && (
        <button class="link" onClick={() => showInText(span)}>
          Go to line {line}
        </button>
      )}
    </>
  );
}

interface Props {
  lead: string;
  error: unknown;
  children?: ComponentChildren;
}

export function Failure({ lead, error, children }: Props) {
  const problems = error instanceof Mistakes ? error.problems.slice(0, 3) : [];
  return (
    <div class="callout problem" role="alert">
      <Icon name="warning" />
      <div class="stack tight">
        <strong>{lead}</strong>
        {problems.length === 0 && <p>{messageOf(error)}</p>}
        {problems.map((problem, index) => (
          <p key={index}>
            <ProblemText problem={problem} />
          </p>
        ))}
        {children}
      </div>
    </div>
  );
}
