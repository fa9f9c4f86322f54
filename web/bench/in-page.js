// The parts of the benchmark that run inside the page.

/** Runs before the page's own script. */
export function watch() {
  /** Resolves to the time at which `test` first holds. */
  window.until = (test) =>
    new Promise((resolve) => {
      const look = () => {
        if (!test()) return;
        observer.disconnect();
        resolve(performance.now());
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });

  /** Resolves once up-to-date figures, and a first chart other than `old`, are ready to paint. */
  window.answered = async (old) => {
    const chart = () => document.querySelector(".report:not(.stale) .chart img:not(.outdated)");
    await window.until(() => chart() && chart().src !== old);
    await chart().decode();
    return performance.now();
  };
  window.firstAnswer = window.answered();
  window.fullAnswer = window.until(() => document.querySelector('.status[data-status="done"]'));

  // Notes what a worker is given, so that `simulate` can start one of its own.
  window.given = {};
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.given.url = url;
    }
    postMessage(message) {
      window.given[message.kind ?? message.type] ??= message;
      super.postMessage(message);
    }
  };
}

export async function slide(value) {
  const slider = document.querySelector("input[type=range]");
  const answered = window.answered(document.querySelector(".chart img").src);
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return (await answered) - start;
}

/** How long the page's engine takes to simulate the baseline, for each number of games. */
export async function simulate(counts) {
  const { url, start, study } = window.given;
  const worker = new Worker(url);
  worker.postMessage(start);
  const time = (games) =>
    new Promise((resolve, reject) => {
      const options = { engine: "simulate", variant: ["baseline"], noSweeps: true, games };
      const began = performance.now();
      worker.onmessage = ({ data }) => {
        if (data.type === "reply") resolve(performance.now() - began);
        else if (data.type !== "progress") reject(new Error(JSON.stringify(data)));
      };
      worker.postMessage({ ...study, request: { ...study.request, options } });
    });
  await time(counts[0]); // The worker's start is no part of the simulator's speed.
  const times = [];
  for (const games of counts) times.push(await time(games));
  return times;
}
