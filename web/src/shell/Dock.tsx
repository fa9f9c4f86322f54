// The foot of a phone's screen. It keeps a setting in reach of the results, and the answer in
// sight of the settings.

import { signal } from "@preact/signals";
import { inquiry, stale } from "../results/live";
import { opening } from "../results/Findings";
import { tileRows } from "../results/Tiles";
import { FieldRow } from "../settings/FieldRow";
import { form, formFailure } from "../settings/forms";
import { Icon, IconButton, type IconName } from "../ui/Icon";
import { clip } from "../ui/Prose";
import { command, pane, phoneShowsPane, showPane, type Pane } from "./view";

export const PANES: { name: Pane; label: string; icon: IconName }[] = [
  { name: "settings", label: "Settings", icon: "sliders" },
  { name: "text", label: "Rule text", icon: "text" },
  { name: "help", label: "Help", icon: "book" },
];

const turned = signal(0);

function Setting() {
  if (!form.value || formFailure.value !== undefined || command.value !== "run") return null;
  const { parameters, turns, layer } = form.value;
  const fields = [...parameters, turns].filter(({ control }) => control.kind !== "text");
  const field = fields[turned.value % fields.length];
  if (!field || parameters.length === 0) return null;
  return (
    <div class="dock-setting">
      <FieldRow key={JSON.stringify([layer, field.path])} field={{ ...field, about: null }} />
      {fields.length > 1 && (
        <IconButton icon="next" label="Next setting" onClick={() => (turned.value += 1)} />
      )}
    </div>
  );
}

function glimpse(): string | undefined {
  if (inquiry.value.status.value.kind === "failed") return "This cannot be worked out. See why.";
  const report = inquiry.value.shown.value?.report;
  if (!report) return undefined;
  const tile = tileRows(report)[0]?.tiles[0];
  const [first] = report.answer.answer;
  return tile ? `${tile.figure} · ${tile.caption}` : first && opening(first);
}

function Glimpse() {
  const words = glimpse();
  if (pane.value !== "settings" || words === undefined) return null;
  return (
    <button
      class={stale.value ? "glimpse stale" : "glimpse"}
      onClick={() => (phoneShowsPane.value = false)}
    >
      <span>{clip(words)}</span>
    </button>
  );
}

export function Dock() {
  const inPane = phoneShowsPane.value;
  return (
    <footer class="dock">
      {inPane ? <Glimpse /> : <Setting />}
      <nav aria-label="Parts">
        <button aria-current={!inPane && "page"} onClick={() => (phoneShowsPane.value = false)}>
          <Icon name="chart" />
          Results
        </button>
        {PANES.map(({ name, label, icon }) => (
          <button
            key={name}
            aria-current={inPane && pane.value === name && "page"}
            onClick={() => showPane(name)}
          >
            <Icon name={icon} />
            {label}
          </button>
        ))}
      </nav>
    </footer>
  );
}
