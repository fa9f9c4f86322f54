// Chooses what the forms edit: the plain rule, a variant or a side.

import { choices } from "../engine/facts";
import type { Layer, Named } from "../protocol";
import { Choose } from "../ui/Choose";
import { useAsk } from "../ui/AskDialog";
import { Menu, type MenuItem } from "../ui/Menu";
import { tryEdit } from "./FieldRow";
import { PLAIN, applyEdit, layer } from "./forms";

const MOST_LISTED = 500;

function Group({ kind, label, all }: { kind: "variant" | "side"; label: string; all: Named[] }) {
  const now = layer.value;
  const listed = new Map(all.slice(0, MOST_LISTED).map(({ name, label }) => [name, label]));
  // A variant that was just made is not among the choices yet.
  if (now.kind === kind && !listed.has(now.name)) listed.set(now.name, now.name);
  if (listed.size === 0) return null;
  return (
    <optgroup label={label}>
      {[...listed].map(([name, label]) => (
        <option
          key={name}
          value={`${kind}:${name}`}
          selected={now.kind === kind && now.name === name}
        >
          {label}
        </option>
      ))}
    </optgroup>
  );
}

function toLayer(value: string): Layer {
  const name = value.slice(value.indexOf(":") + 1);
  if (value.startsWith("variant:")) return { kind: "variant", name };
  return value.startsWith("side:") ? { kind: "side", name } : PLAIN;
}

/** Where there are sides, a variant can change them all or one alone. */
function SidePicker() {
  const now = layer.value;
  const sides = choices.value?.sides ?? [];
  if (now.kind !== "variant" || sides.length === 0) return null;
  const { kind, name } = now;
  return (
    <Choose
      label="For which side"
      bare
      options={[
        { name: "", label: "For every side" },
        ...sides.map(({ name, label }) => ({ name, label: `For ${label} alone` })),
      ]}
      chosen={now.side ?? ""}
      onChoose={(side) => (layer.value = side ? { kind, name, side } : { kind, name })}
    />
  );
}

export function LayerPicker() {
  const [ask, dialog] = useAsk();
  const now = layer.value;
  const askName = (title: string, use: (name: string) => Promise<void>, start?: string) => ({
    label: `${title}…`,
    run: () => ask({ title, label: "Name", button: start ? "Rename" : "Add", start, use }),
  });
  const items: MenuItem[] = [
    askName("New variant", (name) => applyEdit({ kind: "addVariant", name })),
  ];
  if (now.kind === "variant") {
    const variant = now.name;
    items.push(
      askName("New variant from this one", (name) =>
        applyEdit({ kind: "addVariant", name, from: variant }),
      ),
      askName(
        "Rename this variant",
        (name) => applyEdit({ kind: "renameVariant", variant, name }),
        variant,
      ),
      { label: "Remove this variant", run: () => tryEdit({ kind: "removeVariant", variant }) },
    );
  }
  return (
    <div class="layer-picker">
      <label for="layer">Editing</label>
      <select id="layer" onChange={(event) => (layer.value = toLayer(event.currentTarget.value))}>
        <option value="plain" selected={now.kind === "plain"}>
          Baseline (the plain rule)
        </option>
        <Group kind="variant" label="Variants" all={choices.value?.variants.slice(1) ?? []} />
        <Group kind="side" label="Sides" all={choices.value?.sides ?? []} />
      </select>
      <Menu label="Variants" icon="more" bare items={items} />
      <SidePicker />
      {dialog}
    </div>
  );
}
