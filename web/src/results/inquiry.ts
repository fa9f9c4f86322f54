// Keeps one view's results in step with its study: exact figures first, then the full run.

import { batch, signal } from "@preact/signals";
import type { Connection } from "../engine/connection";
import { Stopped } from "../engine/failures";
import { Lane } from "../engine/lane";
import { Report } from "../engine/report";
import type { Progress, Study } from "../protocol";

/** Enough for a first look at a figure that cannot be solved. */
const FEW_GAMES = 1000;
/** The full run waits for this much quiet, so that it does not slow a slider down. */
const QUIET_MS = 400;

export const quickLane = new Lane();
const fullLane = new Lane();

export interface Status {
  kind: "working" | "done" | "stopped" | "failed";
  progress?: Progress;
}

export interface Shown {
  report: Report;
  /** The study that it answers, as JSON. */
  key: string;
  /** Which asking it answers. */
  round: number;
  complete: boolean;
}

function firstLook(study: Study): Study {
  const games = Math.min(study.options.games ?? FEW_GAMES, FEW_GAMES);
  const sweeps = study.command === "run" ? { noSweeps: true } : {};
  const effort = { engine: "exact", games, mayPlayFewer: true } as const;
  return { ...study, options: { ...study.options, ...effort, ...sweeps } };
}

export class Inquiry {
  readonly shown = signal<Shown | undefined>(undefined);
  readonly status = signal<Status>({ kind: "working" });
  /** It stays until an answer comes, so that it does not flicker as the user types. */
  readonly failure = signal<unknown>(undefined);
  private round = 0;
  /** Answers from before this round are about another rule. */
  private firstRound = 0;
  private timer?: ReturnType<typeof setTimeout>;

  ask(study: Study, key: string): void {
    this.pause();
    const { round } = this;
    const shown = this.shown.peek();
    if (shown?.key === key && !shown.report.isAtHand()) {
      // Its charts can no longer be drawn, so it is worked out afresh, with progress and Stop.
      this.shown.value = undefined;
    } else if (shown?.key === key && shown.complete) {
      this.shown.value = { ...shown, round };
      this.failure.value = undefined;
      this.status.value = { kind: "done" };
      return;
    }
    this.status.value = { kind: "working" };
    const oneStage = study.command === "roll";
    const full = async (connection: Connection) => {
      await this.attempt(connection, study, { key, round, complete: true });
    };
    quickLane.run(async (connection) => {
      if (oneStage) return full(connection);
      const facts = { key, round, complete: false };
      if ((await this.attempt(connection, firstLook(study), facts)) && round === this.round) {
        this.timer = setTimeout(() => fullLane.run(full), QUIET_MS);
      }
    });
  }

  /** Gives up the work in hand, because other work is wanted more. */
  pause(): void {
    this.round += 1;
    clearTimeout(this.timer);
    quickLane.abandon();
    fullLane.abandon();
  }

  stop(): void {
    this.pause();
    quickLane.stop();
    fullLane.stop();
    this.status.value = { kind: "stopped" };
  }

  forget(): void {
    this.firstRound = ++this.round;
    this.shown.value = undefined;
    this.failure.value = undefined;
    this.status.value = { kind: "working" };
  }

  /** Whether the study was answered. */
  private async attempt(connection: Connection, study: Study, facts: Omit<Shown, "report">) {
    const isLatest = () => facts.round === this.round;
    try {
      const answer = await connection.ask("study", study, (progress) => {
        if (isLatest()) this.status.value = { kind: "working", progress };
      });
      // An outdated first look is still shown, as such, so that figures move during a drag.
      const isNews = facts.round >= (this.shown.peek()?.round ?? this.firstRound);
      if (!isNews || (facts.complete && !isLatest())) return false;
      const report = new Report(study, answer, connection);
      const drawing = this.shown.peek()?.report.firstDrawing;
      if (drawing && answer.charts.length > 0) report.prepare(drawing, connection);
      batch(() => {
        this.shown.value = { ...facts, report };
        if (!isLatest()) return;
        this.failure.value = undefined;
        this.status.value = { kind: facts.complete ? "done" : "working" };
      });
      // Lets the charts on screen ask for their pictures before the next study takes the worker.
      await new Promise((resolve) => setTimeout(resolve));
      return true;
    } catch (error) {
      if (isLatest()) {
        if (!(error instanceof Stopped)) this.failure.value = error;
        this.status.value = { kind: error instanceof Stopped ? "stopped" : "failed" };
      }
      return false;
    }
  }
}
