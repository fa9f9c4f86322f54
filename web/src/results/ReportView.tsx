// A whole report: the answer and its chart first, then the rest.

import type { ComponentChildren } from "preact";
import type { Report } from "../engine/report";
import { Prose, clip } from "../ui/Prose";
import { Chart } from "./Chart";
import { FigureTable } from "./FigureTable";
import { Findings, Glosses, Picks } from "./Findings";
import { Folded } from "./Folded";
import { PlayAids } from "./PlayAids";
import { Tiles } from "./Tiles";

const MOST_CHARTS = 60;

export function ReportView({ report, action }: { report: Report; action?: ComponentChildren }) {
  const { answer } = report;
  const [first, ...others] = answer.charts.slice(0, MOST_CHARTS);
  const tables = (all: typeof answer.tables) =>
    all.slice(0, 20).map((table, index) => <FigureTable key={index} table={table} />);
  return (
    <>
      <section class="answer">
        <Tiles report={report} />
        <h2 class="question">{clip(answer.question)}</h2>
        {answer.manner !== null && <p class="hint">{clip(answer.manner)}</p>}
        <Findings findings={answer.answer} lead />
        {action}
      </section>
      {first && <Chart report={report} index={0} info={first} />}
      <Picks groups={answer.picks} />
      {answer.more.length > 0 && (
        <section>
          <h2>More findings</h2>
          <Findings findings={answer.more} />
        </section>
      )}
      {answer.tables.length > 0 && (
        <section>
          <div class="stack loose">{tables(answer.tables)}</div>
          <Glosses glosses={answer.tableGlosses} />
        </section>
      )}
      {answer.aids && <PlayAids {...answer.aids} />}
      {others.length > 0 && (
        <section class="stack loose">
          <h2>More charts</h2>
          {others.map((info, index) => (
            <Chart key={info.name} report={report} index={index + 1} info={info} />
          ))}
        </section>
      )}
      {answer.moreTables.length > 0 && (
        <Folded title="More tables">{tables(answer.moreTables)}</Folded>
      )}
      <section class="stack tight small-print">
        {[...answer.about, ...answer.notes].slice(0, 50).map((note, index) => (
          <p key={index}>
            <Prose text={note} />
          </p>
        ))}
      </section>
    </>
  );
}
