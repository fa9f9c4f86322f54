// The view for a blog's iframe: the settings, the answer and one chart. It keeps nothing.

import { current, edits, step } from "../keeping/session";
import { Chart } from "../results/Chart";
import { Findings } from "../results/Findings";
import { inquiry, stale } from "../results/live";
import { StudyFailure } from "../results/Results";
import { StatusLine } from "../results/StatusLine";
import { Tiles, tileRows } from "../results/Tiles";
import { FieldRows } from "../settings/FieldRow";
import { form } from "../settings/forms";
import { linkTo, pack } from "../sharing/link";
import { IconButton } from "../ui/Icon";
import { NoticeList } from "../ui/NoticeList";
import { clip } from "../ui/Prose";
import { useReply } from "../ui/useReply";
import { title } from "./title";

function Answer() {
  const report = inquiry.value.shown.value?.report;
  if (!report) return null;
  const { answer, charts } = report.answer;
  return (
    <div class={stale.value ? "report stale" : "report"}>
      {tileRows(report).length > 0 ? (
        <Tiles report={report} />
      ) : (
        <Findings findings={answer} lead />
      )}
      {charts[0] && <Chart report={report} index={0} info={charts[0]} bare />}
    </div>
  );
}

function OpenLink() {
  const packed = useReply(() => pack(current.value), [current.value]).value;
  return (
    <a href={packed && linkTo(packed)} target="_blank" rel="noreferrer">
      Open in friction
    </a>
  );
}

export function Compact() {
  const fields = form.value ? [...form.value.parameters.slice(0, 11), form.value.turns] : [];
  const unchanged = edits.value.past.value.length === 0;
  return (
    <main class="compact scrolls">
      <header>
        <h1>{clip(title.value)}</h1>
        <IconButton icon="undo" label="Undo" disabled={unchanged} onClick={() => step("undo")} />
        <OpenLink />
      </header>
      <div class="compact-fields">
        <FieldRows fields={fields.map((field) => ({ ...field, about: null }))} />
      </div>
      <div class="compact-answer">
        <StatusLine />
        <StudyFailure />
        <Answer />
      </div>
      <NoticeList />
    </main>
  );
}
