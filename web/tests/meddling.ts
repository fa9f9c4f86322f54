// Gets between the page and its workers, to bring about what is otherwise a matter of chance.

import type { Page } from "@playwright/test";
import type { FromWorker, ToWorker } from "../src/protocol";

interface Meddling {
  /** Holds back the replies to full runs, or to first looks. */
  hold?: "full" | "first";
  /** Lets the held replies go as soon as the reply to a later first look has been shown. */
  overtake?: boolean;
  /** Makes the next request of this kind fail inside its worker, as a lack of memory does. */
  crash?: string;
}

declare global {
  interface Window {
    meddling: Meddling;
    held: (() => void)[];
  }
}

export async function allowMeddling(page: Page, start: Meddling = {}): Promise<void> {
  await page.addInitScript((start) => {
    window.meddling = start;
    window.held = [];

    const trap = `addEventListener("message", ({ data }) => {
      if (data.crash) TextDecoder.prototype.decode = () => { throw new RangeError("no memory"); };
    });`;
    window.Blob = class extends Blob {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        super(options?.type === "text/javascript" ? [trap, ...parts] : parts, options);
      }
    };

    window.Worker = class extends Worker {
      private readonly stages = new Map<number, Meddling["hold"]>();

      constructor(url: string | URL) {
        super(url);
        this.addEventListener("message", (event: MessageEvent<FromWorker>) => {
          const stage = event.data.type === "reply" ? this.stages.get(event.data.id) : undefined;
          if (stage && stage === window.meddling.hold) {
            event.stopImmediatePropagation();
            window.held.push(() => void this.onmessage?.(event));
          } else if (stage && window.meddling.overtake) {
            setTimeout(() => window.held.splice(0).map((release) => release()));
          }
        });
      }

      override postMessage(message: ToWorker): void {
        const crash = message.type === "request" && message.kind === window.meddling.crash;
        if (crash) window.meddling.crash = undefined;
        if (message.type === "request" && message.kind === "study") {
          this.stages.set(message.id, message.request.options.engine ? "first" : "full");
        }
        super.postMessage({ ...message, crash });
      }
    };
  }, start);
}

export async function meddle(page: Page, meddling: Meddling): Promise<void> {
  await page.evaluate((meddling) => (window.meddling = meddling), meddling);
}

export async function untilHeld(page: Page): Promise<void> {
  await page.waitForFunction(() => window.held.length > 0);
}

export async function release(page: Page): Promise<void> {
  await page.evaluate(() => {
    window.meddling = {};
    for (const release of window.held.splice(0)) release();
  });
}
