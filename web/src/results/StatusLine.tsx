// Says how far the results can be trusted, shows progress, and offers to stop.

import { Icon } from "../ui/Icon";
import { askAgain, inquiry, stale, study } from "./live";

function words(): { text: string; tone: "good" | "busy" | "old" } {
  const { kind } = inquiry.value.status.value;
  const report = inquiry.value.shown.value?.report;
  const tone = stale.value ? "old" : "busy";
  const old = stale.value ? " These results are out of date." : "";
  if (!study.value) return { text: `Fill in the form above.${old}`, tone };
  if (kind === "failed") {
    return {
      text: stale.value ? "Out of date: these are the last good results." : "Not finished.",
      tone: "old",
    };
  }
  if (!report || stale.value) {
    return { text: (kind === "stopped" ? "Stopped." : "Working…") + old, tone };
  }
  if (report.study.command === "roll") return { text: "One game, roll by roll", tone: "good" };
  const { simulated } = report.answer;
  if (kind === "done")
    return { text: simulated ? "Includes simulated figures" : "Exact odds", tone: "good" };
  const sofar = simulated ? "A first estimate." : "Exact odds.";
  if (kind === "stopped") return { text: `${sofar} The simulation was stopped.`, tone };
  return { text: `${sofar} ${simulated ? "Sharpening it…" : "Checking by simulation…"}`, tone };
}

export function StatusLine() {
  const { kind, progress } = inquiry.value.status.value;
  const { text, tone } = words();
  const working = kind === "working" && study.value !== undefined;
  return (
    <div class={`status ${tone}`} data-status={kind}>
      {tone !== "busy" && <Icon name={tone === "good" ? "check" : "warning"} />}
      <p role="status">{text}</p>
      {working && (
        <progress
          key={progress?.done == null}
          aria-label={progress?.stage ?? "Working"}
          title={progress?.stage}
          value={progress?.done ?? undefined}
        />
      )}
      {(working || kind === "stopped") && (
        <button class="small quiet" onClick={working ? () => inquiry.value.stop() : askAgain}>
          {working ? "Stop" : "Carry on"}
        </button>
      )}
    </div>
  );
}
