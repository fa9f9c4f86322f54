// The user's choices that hold for every rule.

import { prefer, preferences, type Preferences } from "../keeping/preferences";
import { Choose } from "../ui/Choose";
import { Dialog } from "../ui/Dialog";
import { closeDialog } from "./view";

type Name = Exclude<keyof Preferences, "welcomed">;

const WORDS: { [Each in Name]: [string, Record<Preferences[Each], string>] } = {
  appearance: ["Appearance", { system: "As this device", light: "Light", dark: "Dark" }],
  games: [
    "Games to simulate",
    {
      2000: "2,000",
      100000: "100,000",
      1000000: "1 million",
      10000000: "10 million",
      100000000: "100 million",
      usual: "The usual number",
    },
  ],
  pictureSize: [
    "Size of saved pictures",
    {
      "1600x900": "1600 × 900",
      "1200x675": "1200 × 675",
      "800x450": "800 × 450",
      "1200x900": "1200 × 900, taller",
      "1200x1200": "1200 × 1200, square",
    },
  ],
  pictureTheme: ["Colours of saved pictures", { light: "Light", dark: "Dark" }],
  csv: [
    "Spreadsheet files",
    { plain: "Plain CSV", excel: "For Excel", "excel-semicolon": "For Excel, decimal commas" },
  ],
  svg: ["Charts in a report", { no: "PNG", yes: "PNG and SVG" }],
};

export function Options({ names }: { names: Name[] }) {
  return (
    <div class="options">
      {names.map((name) => (
        <Choose
          key={name}
          label={WORDS[name][0]}
          options={Object.entries(WORDS[name][1]).map(([name, label]) => ({ name, label }))}
          chosen={preferences.value[name]}
          onChoose={(value) => prefer({ [name]: value })}
        />
      ))}
    </div>
  );
}

export function OptionsDialog() {
  return (
    <Dialog title="Options" onClose={closeDialog}>
      <Options names={["appearance", "games", "pictureSize", "pictureTheme"]} />
    </Dialog>
  );
}
