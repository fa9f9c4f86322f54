// The whole page.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/Editor";
import { Help } from "../help/Help";
import { unstored } from "../keeping/library";
import { saveFile } from "../keeping/opening";
import { opening } from "../keeping/session";
import { Results } from "../results/Results";
import { Settings } from "../settings/Settings";
import { Icon } from "../ui/Icon";
import { NoticeList } from "../ui/NoticeList";
import { Tabs } from "../ui/Tabs";
import { narrow } from "../ui/theme";
import { Dock, PANES } from "./Dock";
import { DownloadDialog } from "./DownloadDialog";
import { Header } from "./Header";
import { OptionsDialog } from "./OptionsDialog";
import { RulesDialog } from "./RulesDialog";
import { ShareDialog } from "./ShareDialog";
import { dialog, pane, phoneShowsPane, showPane } from "./view";

function StorageWarning() {
  if (unstored.value.length === 0) return null;
  return (
    <div class="storage-warning" role="alert">
      <Icon name="warning" />
      <p>
        This browser’s storage is full or turned off, so your work lasts only as long as this tab.
      </p>
      <button class="small" onClick={saveFile}>
        Save as a file
      </button>
    </div>
  );
}

/** How far each pane was scrolled, since a phone's user keeps leaving it to see the results. */
const scrolled = new Map<string, number>();

function SidePane() {
  const now = pane.value;
  const box = useRef<HTMLDivElement>(null);
  const key = `${now} ${opening.value}`;
  useLayoutEffect(() => {
    if (box.current) box.current.scrollTop = scrolled.get(key) ?? 0;
  }, [key]);
  const panel = narrow.value
    ? {}
    : ({ role: "tabpanel", "aria-labelledby": `side-${now}` } as const);
  return (
    <section class="side" aria-label="The rule">
      {!narrow.value && (
        <Tabs label="The rule" panel="side" tabs={PANES} chosen={now} onChoose={showPane} />
      )}
      <div
        key={now}
        id="side"
        class="scrolls"
        ref={box}
        onScroll={(event) => scrolled.set(key, event.currentTarget.scrollTop)}
        {...panel}
      >
        {now === "settings" && <Settings />}
        {now === "text" && <Editor />}
        {now === "help" && <Help />}
      </div>
    </section>
  );
}

function Dialogs() {
  switch (dialog.value) {
    case "rules":
      return <RulesDialog />;
    case "share":
      return <ShareDialog />;
    case "download":
      return <DownloadDialog />;
    case "options":
      return <OptionsDialog />;
    case undefined:
      return null;
  }
}

export function Workbench() {
  const [showsPane, showsResults] = narrow.value
    ? [phoneShowsPane.value, !phoneShowsPane.value]
    : [true, true];
  return (
    <div class="workbench">
      <Header />
      <StorageWarning />
      <main data-pane={pane.value}>
        {showsPane && <SidePane />}
        {showsResults && <Results />}
        <NoticeList />
      </main>
      {narrow.value && <Dock />}
      <Dialogs />
    </div>
  );
}
