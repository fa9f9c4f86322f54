// The foot of a phone's screen. It keeps a setting in reach of the results, and the answer in
// sight of the settings.

import { signal } from "@preact/signals";
import { inquiry, stale } from "../results/live";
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
  if (!field) return null;
  return (
    <div class="dock-setting">
      <FieldRow key={JSON.stringify([layer, field.path])} field={{ ...field, about: null }} />
      {fields.length > 1 && (
        <IconButton icon="next" label="Next setting" onClick={() => (turned.value += 1)} />
      )}
    </div>
  );
}

function Glimpse() {
  const finding = inquiry.value.shown.value?.report.answer.answer[0];
  const failed = inquiry.value.status.value.kind === "failed";
  if (pane.value !== "settings" || !(finding || failed)) return null;
  return (
    <button
      class={stale.value ? "glimpse stale" : "glimpse"}
      onClick={() => (phoneShowsPane.value = false)}
    >
      <span>{failed ? "This cannot be worked out. See why." : clip(finding?.text ?? "")}</span>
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
