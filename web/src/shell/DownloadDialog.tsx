// Makes the whole report, with the same files as the command line writes.

import { useEffect, useState } from "preact/hooks";
import { Engine } from "../engine/connection";
import { Stopped } from "../engine/failures";
import { pictureSize, preferences } from "../keeping/preferences";
import type { Options as Flags, Progress, Study } from "../protocol";
import { studyFor } from "../results/studies";
import { download } from "../sharing/save";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { messageOf, tell } from "../ui/notices";
import { Options } from "./OptionsDialog";
import { COMMANDS, closeDialog, command } from "./view";

const engine = new Engine();

function flags(): Flags {
  const { csv, pictureTheme, svg } = preferences.value;
  return { csv, size: pictureSize(), theme: pictureTheme, svg: svg === "yes" };
}

function contents({ command }: Study): string {
  if (command === "odds") return "every chart as a picture, and the figures for a spreadsheet.";
  if (command === "luck") {
    return "the figures for a spreadsheet, the rule, and the charts of a game that is given turn by turn.";
  }
  return "a page to read, every chart as a picture, and the figures for a spreadsheet.";
}

async function save(study: Study, onProgress: (progress: Progress) => void): Promise<void> {
  const connection = engine.connect();
  const options = { ...study.options, ...flags() };
  const { id } = await connection.ask("study", { ...study, options }, onProgress);
  onProgress({ stage: "Drawing the charts", done: null });
  const { name, bytes } = await connection.ask("zip", { report: id }, onProgress);
  download(name, "application/zip", bytes);
  closeDialog();
  tell(`Saved ${name}.`);
}

export function DownloadDialog() {
  const [progress, setProgress] = useState<Progress>();
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => () => engine.close(), []);
  // A single game has no report, and nor has a form that is not filled in.
  const study = (command.value === "roll" ? undefined : studyFor(command.value)) ?? studyFor("run");
  if (!study) return null;

  const begin = () => {
    setRefusal(undefined);
    setProgress({ stage: "Starting", done: null });
    save(study, setProgress).catch((error: unknown) => {
      setProgress(undefined);
      if (!(error instanceof Stopped)) setRefusal(messageOf(error));
    });
  };
  const tab = (COMMANDS.find(({ name }) => name === study.command) ?? COMMANDS[0])?.label;
  const variants = study.options.variant?.join(", ");
  return (
    <Dialog title="Download the report" onClose={closeDialog}>
      <div class="stack">
        <p>
          A zip file of what is under <strong>{tab}</strong>
          {variants && `, for ${variants}`}: {contents(study)}
        </p>
        <Options names={["pictureSize", "pictureTheme", "svg", "csv", "games"]} />
        {refusal && (
          <p class="refusal" role="alert">
            {refusal}
          </p>
        )}
        <div class="buttons end">
          {progress && (
            <>
              <span class="hint">{progress.stage}</span>
              <progress
                key={progress.done === null}
                aria-label={progress.stage}
                value={progress.done ?? undefined}
              />
            </>
          )}
          <button
            class={progress ? undefined : "primary"}
            onClick={progress ? () => engine.stop() : begin}
          >
            {!progress && <Icon name="download" />}
            {progress ? "Stop" : "Download"}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
