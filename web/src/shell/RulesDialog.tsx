// The user's rules, the gallery of built-in ones, and the other ways to start.

import { rules, unreadable, unstored } from "../keeping/library";
import { discard, gallery, openBuiltIn, openNew, pickFile, saveFile } from "../keeping/opening";
import { prefer } from "../keeping/preferences";
import { current, openOwn, rename } from "../keeping/session";
import type { Rule } from "../keeping/stored";
import { useAsk, type Asking } from "../ui/AskDialog";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { DiceBox } from "./DiceBox";
import { closeDialog, showResults } from "./view";

const opens = (open: () => unknown) => () => {
  open();
  // Whoever has found the way here needs no more welcoming.
  prefer({ welcomed: "yes" });
  showResults();
};

function OwnRule({ rule, ask }: { rule: Rule; ask: (asking: Asking) => void }) {
  const when = new Date(rule.changed).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const asking = {
    title: "Rename the rule",
    label: "Name",
    button: "Rename",
    start: rule.name,
    use: (name: string) => rename(rule, name),
  };
  return (
    <li>
      <button
        class="quiet own-rule"
        aria-current={rule.id === current.value.id}
        onClick={opens(() => openOwn(rule))}
      >
        <strong>{rule.name}</strong>
        <small>{unstored.value.includes(rule) ? "Only in this tab" : when}</small>
      </button>
      <IconButton icon="pencil" label={`Rename ${rule.name}`} onClick={() => ask(asking)} />
      <IconButton icon="trash" label={`Delete ${rule.name}`} onClick={() => discard(rule)} />
    </li>
  );
}

export function RulesDialog() {
  const [ask, nameDialog] = useAsk();
  const { origin, name: openName } = current.value;
  return (
    <Dialog title="Rules" wide onClose={closeDialog}>
      <div class="stack loose">
        <div class="ways">
          <div class="buttons">
            <button onClick={opens(openNew)}>
              <Icon name="plus" />
              New rule
            </button>
            <button onClick={pickFile}>
              <Icon name="folder" />
              Open a file
            </button>
            <button onClick={saveFile}>
              <Icon name="download" />
              Save as a file
            </button>
          </div>
          <DiceBox />
        </div>
        {(rules.value.length > 0 || unreadable.value > 0) && (
          <section class="stack tight" aria-label="Your rules">
            <h3>Your rules</h3>
            <ul class="own-rules">
              {rules.value.map((rule) => (
                <OwnRule key={rule.id} rule={rule} ask={ask} />
              ))}
            </ul>
            {unreadable.value > 0 && (
              <p class="hint">
                This browser holds rules that are damaged or from a later release of friction (
                {unreadable.value}). They are left as they are.
              </p>
            )}
          </section>
        )}
        <section class="stack tight" aria-label="Built-in rules">
          <h3>Built-in rules</h3>
          <ul class="gallery">
            {gallery.value.map(({ name, title, kind }) => (
              <li key={name}>
                <button
                  data-rule={name}
                  aria-current={origin === "built-in" && name === openName}
                  onClick={opens(() => openBuiltIn(name))}
                >
                  <strong>{title}</strong>
                  <span>{kind}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      </div>
      {nameDialog}
    </Dialog>
  );
}
