// What may be a slip in the rule. It stands above the results that it puts in doubt.

import type { Problem } from "../protocol";
import { ProblemText } from "../shell/Failure";
import { Icon } from "../ui/Icon";

const MOST_SHOWN = 3;

export function Warnings({ warnings, subject }: { warnings: Problem[]; subject: string }) {
  if (warnings.length === 0) return null;
  const more = warnings.length - MOST_SHOWN;
  return (
    <aside class="callout doubt" aria-label="Warnings">
      <Icon name="warning" />
      <div class="stack tight">
        <strong>{subject} may not say what was meant.</strong>
        {warnings.slice(0, MOST_SHOWN).map((warning, index) => (
          <p key={index}>
            <ProblemText problem={warning} />
          </p>
        ))}
        {more > 0 && <p>The rule text shows {more} more.</p>}
      </div>
    </aside>
  );
}
