// The results pane: a tab for each command, with its form and its report.

import { useMemo } from "preact/hooks";
import { checked, choices } from "../engine/facts";
import { Mistakes } from "../engine/failures";
import { opening } from "../keeping/session";
import { PLAIN, layer } from "../settings/forms";
import { Failure } from "../shell/Failure";
import { COMMANDS, command } from "../shell/view";
import { Welcome } from "../shell/Welcome";
import { Tabs } from "../ui/Tabs";
import { Game } from "./Game";
import { KeepWinner } from "./KeepWinner";
import { askAgain, inquiry, stale, study } from "./live";
import { ReportView } from "./ReportView";
import { StatusLine } from "./StatusLine";
import { editedVariant } from "./studies";
import { StudyForm } from "./StudyForm";
import { Warnings } from "./Warnings";

export function StudyFailure() {
  const error = inquiry.value.failure.value;
  // With a form that is not filled in, the failure was that of an earlier question.
  if (error === undefined || !study.value) return null;
  if (error instanceof Mistakes) return <Failure lead="This cannot be worked out." error={error} />;
  return (
    <Failure lead="The work broke off. Your rule is safe." error={error}>
      <p>
        <button class="small" onClick={askAgain}>
          Try again
        </button>
      </p>
    </Failure>
  );
}

function VariantBanner() {
  const variant = editedVariant();
  if (variant === undefined) return null;
  return (
    <div class="callout banner">
      <p>
        You are editing <strong>{variant}</strong>, shown here beside the plain rule.
      </p>
      <button class="small" onClick={() => (layer.value = PLAIN)}>
        Show all variants
      </button>
    </div>
  );
}

function Shown() {
  const report = inquiry.value.shown.value?.report;
  const asked = study.value;
  const tuning = command.value === "tune" ? asked : undefined;
  // Going stale changes only a class, and must not cost a redraw of the whole report.
  const view = useMemo(() => {
    if (!report) return null;
    if (report.study.command === "roll") {
      return report.answer.games.map((game, index) => <Game key={index} {...game} />);
    }
    const action = tuning && report.answer.canKeep ? <KeepWinner study={tuning} /> : undefined;
    return <ReportView report={report} action={action} />;
  }, [report, tuning]);
  if (!report) return null;
  return (
    <div class={stale.value ? "report stale" : "report"}>
      <Warnings
        warnings={report.answer.warnings}
        subject={report.study.command === "odds" ? "A question" : "This rule"}
      />
      {view}
    </div>
  );
}

function Panel() {
  const now = command.value;
  // The small forms are made from the rule, so they wait for one with no mistake.
  if (now !== "run" && !choices.value) {
    const mistakes = checked.value?.mistakes ?? [];
    if (mistakes.length === 0) return <progress aria-label="Reading the rule" />;
    return <Failure lead="This cannot be worked out." error={new Mistakes(mistakes)} />;
  }
  return (
    <>
      {now === "run" ? <VariantBanner /> : <StudyForm command={now} />}
      <StatusLine />
      <StudyFailure />
      <Shown />
    </>
  );
}

export function Results() {
  return (
    <section class="results" aria-label="Results">
      <Tabs
        label="Results"
        panel="results"
        tabs={COMMANDS}
        chosen={command.value}
        onChoose={(name) => (command.value = name)}
      />
      <div
        key={`${opening.value} ${command.value}`}
        id="results"
        class="scrolls"
        role="tabpanel"
        tabIndex={0}
        aria-labelledby={`results-${command.value}`}
      >
        <div class="column">
          {command.value === "run" && <Welcome />}
          <Panel />
        </div>
      </div>
    </section>
  );
}
