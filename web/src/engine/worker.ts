// A worker that holds one engine, and answers the page's requests in order.

import { answer, initSync, takeBytes } from "../../generated/engine.js";
import type { FromWorker, Kind, Problem, Reply, ToWorker } from "../protocol";

/** The part of a worker's global scope that is used here. */
interface Scope {
  postMessage(message: FromWorker, transfer?: Transferable[]): void;
  onmessage: ((event: MessageEvent<ToWorker>) => void) | null;
  /** The engine calls these two. */
  frictionProgress(done: number): void;
  frictionPanic(message: string): void;
}

type Outcome = { reply: Reply<Kind> } | { mistakes: Problem[] };

const MILLISECONDS_BETWEEN_PROGRESS = 80;

const scope = globalThis as unknown as Scope;
let current = 0;
let lastProgress = 0;
/** Why the engine can no longer be trusted. */
let failure: string | null = null;

scope.frictionProgress = (done) => {
  const now = performance.now();
  if (now - lastProgress < MILLISECONDS_BETWEEN_PROGRESS) return;
  lastProgress = now;
  scope.postMessage({ type: "progress", id: current, stage: "Working out the odds", done });
};

scope.frictionPanic = (message) => {
  failure = `friction met a fault of its own: ${message}`;
};

/** A trap without a panic is how the engine runs out of memory or of stack. */
function explain(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    return "friction ran out of memory. Try fewer variants, settings or turns.";
  }
  return `friction could not run in this browser: ${String(error)}`;
}

/** Bytes travel beside the JSON: a `bytes` key in a reply holds the number to take them by. */
function ask(kind: Kind, request: object, transfer: Transferable[]): Outcome {
  const { bytes, ...rest } = request as { bytes?: Uint8Array };
  // JSON would escape half of a surrogate pair, and Rust's text cannot hold one.
  const json = JSON.stringify(rest, (_key, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
  );
  const outcome = answer(kind, json, bytes ?? new Uint8Array());
  return JSON.parse(outcome, (key, value: unknown) => {
    if (key !== "bytes" || typeof value !== "number") return value;
    const taken = takeBytes(value);
    transfer.push(taken.buffer as ArrayBuffer);
    return taken;
  }) as Outcome;
}

scope.onmessage = ({ data }) => {
  try {
    if (data.type === "start") {
      initSync({ module: data.module });
    } else if (failure === null) {
      current = data.id;
      lastProgress = performance.now();
      const transfer: Transferable[] = [];
      const outcome = ask(data.kind, data.request, transfer);
      if ("reply" in outcome) {
        scope.postMessage({ type: "reply", id: data.id, reply: outcome.reply }, transfer);
      } else {
        scope.postMessage({ type: "mistakes", id: data.id, mistakes: outcome.mistakes });
      }
    }
  } catch (error) {
    failure ??= explain(error);
  }
  if (failure !== null && data.type === "request") {
    scope.postMessage({ type: "crash", id: data.id, message: failure });
  }
};
