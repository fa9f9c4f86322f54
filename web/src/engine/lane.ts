// A worker that does one job at a time, and only ever the latest of those that wait.

import { Engine, type Connection } from "./connection";

/** A job deals with its own failures. */
type Job = (connection: Connection) => Promise<void>;

/** Ending a worker is costly, so an outdated job gets this long from its start to finish. */
const PATIENCE_MS = 1500;

export class Lane {
  readonly engine = new Engine();
  private next?: Job;
  private startedAt?: number;
  private impatience?: ReturnType<typeof setTimeout>;

  get busy(): boolean {
    return this.startedAt !== undefined;
  }

  run(job: Job): void {
    this.abandon();
    this.next = job;
    if (this.startedAt === undefined) void this.work();
  }

  /** Drops the waiting job, and ends the running one unless it finishes soon. */
  abandon(): void {
    this.next = undefined;
    if (this.startedAt === undefined) return;
    clearTimeout(this.impatience);
    const left = this.startedAt + PATIENCE_MS - performance.now();
    this.impatience = setTimeout(() => this.engine.stop(), left);
  }

  stop(): void {
    this.next = undefined;
    if (this.startedAt !== undefined) this.engine.stop();
  }

  private async work(): Promise<void> {
    for (let job = this.next; job; job = this.next) {
      this.next = undefined;
      this.startedAt = performance.now();
      try {
        await job(this.engine.connect());
      } finally {
        clearTimeout(this.impatience);
        this.startedAt = undefined;
      }
    }
  }
}
