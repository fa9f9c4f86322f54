// The bar across the top: which rule is open, and what can be done with it.

import { unstored } from "../keeping/library";
import { openNew, pickFile, saveFile } from "../keeping/opening";
import { current, edits, step } from "../keeping/session";
import { Icon, IconButton } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { clip } from "../ui/Prose";
import { narrow } from "../ui/theme";
import { title } from "./title";
import { dialog } from "./view";

const opens = (name: typeof dialog.value) => () => (dialog.value = name);

function whereKept(): string {
  const { id, origin } = current.value;
  if (unstored.value.some((rule) => rule.id === id)) return "Not kept";
  if (id !== null) return "Kept in this browser";
  return { "built-in": "Built-in rule", link: "Shared with you", own: "Not kept until changed" }[
    origin
  ];
}

export function Header() {
  const { past, future } = edits.value;
  const onPhone = [
    { label: "Redo", run: () => step("redo") },
    { label: "Download report…", run: opens("download") },
  ];
  const items = [
    ...(narrow.value ? onPhone : []),
    { label: "New rule", run: openNew },
    { label: "Open a file…", run: pickFile },
    { label: "Save as a file", run: saveFile },
    { label: "Options…", run: opens("options") },
  ];
  return (
    <header class="top">
      <h1>
        <span class="logo" />
        <span class="wordmark">friction</span>
      </h1>
      <button class="rule-button" aria-haspopup="dialog" onClick={opens("rules")}>
        <span class="unseen">Rules: </span>
        <span class="rule-title">{clip(title.value)}</span>
        <Icon name="down" />
      </button>
      {!narrow.value && <span class="hint kept">{whereKept()}</span>}
      <span class="spacer" />
      <IconButton
        icon="undo"
        label="Undo"
        disabled={past.value.length === 0}
        onClick={() => step("undo")}
      />
      {narrow.value ? (
        <IconButton icon="link" label="Share" onClick={opens("share")} />
      ) : (
        <>
          <IconButton
            icon="redo"
            label="Redo"
            disabled={future.value.length === 0}
            onClick={() => step("redo")}
          />
          <button onClick={opens("download")}>
            <Icon name="download" />
            Download report
          </button>
          <button class="primary" onClick={opens("share")}>
            <Icon name="link" />
            Share
          </button>
        </>
      )}
      <Menu label="Menu" icon="menu" bare items={items} />
    </header>
  );
}
