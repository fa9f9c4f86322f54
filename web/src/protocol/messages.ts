// Each request with its reply, and the messages that carry them to and from a worker.

import type { Choices, Edit, Edited, Form, Layer } from "./forms";
import type { Answer, ChartRequest, Source, Study, Table } from "./studies";
import type { Checked, GalleryEntry, Outline, Problem, Snippet } from "./text";

export interface ReportFile {
  /** Inside the report's folder, such as "charts/spread.png". */
  path: string;
  bytes: Uint8Array;
}

/** What a link holds. */
export interface Shared {
  name: string;
  text: string;
}

type Nothing = Record<string, never>;

/**
 * A worker keeps the six reports that were used last.
 * Any request can be answered with mistakes in place of its reply.
 */
export interface Requests {
  gallery: { request: Nothing; reply: GalleryEntry[] };
  snippets: { request: Nothing; reply: Snippet[] };
  /** A file's bytes as text. Send no more than the first 4 MB and a byte: more is refused. */
  decode: {
    request: { name: string; bytes: Uint8Array };
    /** `warning` is of the first line that may not have been read as its writer sees it. */
    reply: { text: string; warning: Problem | null };
  };
  /** Finds all but the mistakes that show only in play, which a study reports. */
  check: { request: { source: Source }; reply: Checked };
  outline: { request: { text: string }; reply: Outline };
  /** Works while the rule text has mistakes, but not while the file's layout has. */
  form: { request: { text: string; layer: Layer }; reply: Form };
  choices: { request: { source: Source }; reply: Choices };
  /** Mistakes mean that the edit cannot be made, and the text stays as it is. */
  edit: { request: { text: string; layer: Layer; edit: Edit }; reply: Edited };
  /** Checks questions such as `3d6; 2d6 >= 8`, and gives a rule that asks them. */
  dice: { request: { question: string }; reply: Source };
  study: { request: Study; reply: Answer };
  chartSvg: { request: ChartRequest; reply: { svg: string } };
  chartPng: { request: ChartRequest; reply: { bytes: Uint8Array } };
  chartFigures: { request: { report: number; chart: number }; reply: Table };
  /** The files that the command line writes for the same study. */
  files: { request: { report: number }; reply: ReportFile[] };
  zip: { request: { report: number }; reply: { name: string; bytes: Uint8Array } };
  /** `packed` is safe in a URL's fragment as it is, and holds no "&" or "=". */
  pack: { request: Shared; reply: { packed: string } };
  unpack: { request: { packed: string }; reply: Shared };
}

export type Kind = keyof Requests;
export type Request<K extends Kind> = Requests[K]["request"];
export type Reply<K extends Kind> = Requests[K]["reply"];

/** A worker's first message is `start`. Requests may follow at once, and are answered in order. */
export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { [K in Kind]: { type: "request"; id: number; kind: K; request: Request<K> } }[Kind];

export interface Progress {
  /** What is being done, in a few words. */
  stage: string;
  /** From 0 to 1. Null if that is not known. */
  done: number | null;
}

/** Each request gets any number of `progress` messages, then one of the others. */
export type FromWorker =
  | ({ type: "progress"; id: number } & Progress)
  | { type: "reply"; id: number; reply: Reply<Kind> }
  | { type: "mistakes"; id: number; mistakes: Problem[] }
  /** The engine panicked, ran out of memory or did not start. Only a new worker will answer. */
  | { type: "crash"; id: number; message: string };
