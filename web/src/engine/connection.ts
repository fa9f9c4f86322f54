// One worker, with its messages turned into promises.

import type { FromWorker, Kind, Progress, Reply, Request, ToWorker } from "../protocol";
import { Crash, Mistakes, Stopped } from "./failures";
import { engineModule, workerUrl } from "./module";

interface Waiting {
  resolve: (reply: Reply<Kind>) => void;
  reject: (error: Error) => void;
  onProgress?: (progress: Progress) => void;
}

export class Connection {
  private readonly worker = new Worker(workerUrl);
  private readonly waiting = new Map<number, Waiting>();
  private starting?: Promise<void>;
  private lastId = 0;
  alive = true;
  /** How many studies it has been asked for. */
  studies = 0;

  constructor() {
    this.starting = engineModule.then((module) => {
      this.post({ type: "start", module });
      this.starting = undefined;
    });
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Crash("friction's engine stopped unexpectedly."));
    };
  }

  get busy(): boolean {
    return this.waiting.size > 0;
  }

  async ask<K extends Kind>(
    kind: K,
    request: Request<K>,
    onProgress?: Waiting["onProgress"],
  ): Promise<Reply<K>> {
    // Once it has started, a request goes at once, and the worker runs while the page redraws.
    if (this.starting) await this.starting;
    if (!this.alive) throw new Stopped("Stopped.");
    const id = ++this.lastId;
    if (kind === "study") this.studies += 1;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject, onProgress });
      this.post({ type: "request", id, kind, request } as ToWorker);
    });
  }

  end(reason: Error = new Stopped("Stopped.")): void {
    this.alive = false;
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    const waiting = this.waiting.get(message.id);
    if (message.type === "progress") {
      waiting?.onProgress?.(message);
    } else if (message.type === "crash") {
      this.end(new Crash(message.message));
    } else {
      this.waiting.delete(message.id);
      if (message.type === "reply") waiting?.resolve(message.reply);
      else waiting?.reject(new Mistakes(message.mistakes));
    }
  }
}

/** A place for a worker, which gets a fresh one whenever the last has ended. */
export class Engine {
  private current?: Connection;

  connect(): Connection {
    if (!this.current?.alive) this.current = new Connection();
    return this.current;
  }

  ask<K extends Kind>(kind: K, request: Request<K>): Promise<Reply<K>> {
    return this.connect().ask(kind, request);
  }

  /** Ends the work in hand. An idle worker is spared, with the reports that it holds. */
  stop(): void {
    if (this.current?.busy) this.current.end();
  }

  /** Ends the worker, which is the only way to get its memory back. */
  close(): void {
    this.current?.end();
  }
}

/** For quick jobs that the user waits on: forms, edits, links and files. */
export const desk = new Engine();
