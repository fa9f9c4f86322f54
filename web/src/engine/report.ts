// An answer, with the means to ask its worker for charts and figures.

import type { Answer, ChartRequest, Study, Table } from "../protocol";
import { Engine, type Connection } from "./connection";
import { Crash } from "./failures";

export type Drawing = Omit<ChartRequest, "report">;

interface Home {
  connection: Connection;
  report: number;
}

/** A worker keeps at least this many of its latest reports. */
const SURELY_KEPT = 3;

/** Works out again the reports whose own worker has ended, or has forgotten them. */
const spare = new Engine();

export class Report {
  private home: Promise<Home>;
  private prepared?: { key: string; reply: Promise<{ svg: string } | undefined> };
  /** How its first chart was last drawn for the screen. */
  firstDrawing?: Drawing;
  /** Whether its worker surely still holds it. */
  readonly isAtHand: () => boolean;

  constructor(
    readonly study: Study,
    readonly answer: Answer,
    connection: Connection,
  ) {
    this.home = Promise.resolve({ connection, report: answer.id });
    const { studies } = connection;
    this.isAtHand = () => connection.alive && connection.studies - studies < SURELY_KEPT;
  }

  /** Starts on a chart that is about to be wanted, so that it is drawn while the page redraws. */
  prepare(drawing: Drawing, connection: Connection): void {
    const reply = connection.ask("chartSvg", { ...drawing, report: this.answer.id });
    this.prepared = { key: JSON.stringify(drawing), reply: reply.catch(() => undefined) };
  }

  /** Without `insist`, this fails rather than work the report out again. */
  async svg(drawing: Drawing, insist = true): Promise<string> {
    const ready = this.prepared?.key === JSON.stringify(drawing) && (await this.prepared.reply);
    if (ready) return ready.svg;
    const draw = ({ connection, report }: Home) =>
      connection.ask("chartSvg", { ...drawing, report });
    return (await (insist ? this.use(draw) : this.home.then(draw))).svg;
  }

  async png(drawing: Drawing): Promise<Uint8Array> {
    const { bytes } = await this.use(({ connection, report }) =>
      connection.ask("chartPng", { ...drawing, report }),
    );
    return bytes;
  }

  figures(chart: number): Promise<Table> {
    return this.use(({ connection, report }) => connection.ask("chartFigures", { chart, report }));
  }

  private async use<T>(ask: (home: Home) => Promise<T>): Promise<T> {
    const tried = this.home;
    try {
      return await ask(await tried);
    } catch (error) {
      if (error instanceof Crash) throw error;
      if (this.home === tried) {
        const connection = spare.connect();
        const again = connection.ask("study", this.study);
        this.home = again.then(({ id }) => ({ connection, report: id }));
      }
      return ask(await this.home);
    }
  }
}
