// A row of tabs, with the usual arrow keys. The caller renders the panel whose id is `panel`.

import { useEffect } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

export interface Tab<Name> {
  name: Name;
  label: string;
  icon?: IconName;
}

interface Props<Name> {
  label: string;
  panel: string;
  tabs: readonly Tab<Name>[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, panel, tabs, chosen, onChoose }: Props<Name>) {
  // On a phone the row scrolls, and a link may open on any tab.
  useEffect(() => {
    const tab = document.getElementById(`${panel}-${chosen}`);
    tab?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [panel, chosen]);

  function move(event: KeyboardEvent, from: number) {
    const targets: Record<string, number> = {
      ArrowLeft: from + tabs.length - 1,
      ArrowRight: from + 1,
      Home: 0,
      End: tabs.length - 1,
    };
    const tab = tabs[(targets[event.key] ?? NaN) % tabs.length];
    if (!tab) return;
    event.preventDefault();
    onChoose(tab.name);
    document.getElementById(`${panel}-${tab.name}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.name}
          id={`${panel}-${tab.name}`}
          role="tab"
          aria-selected={tab.name === chosen}
          aria-controls={panel}
          tabIndex={tab.name === chosen ? 0 : -1}
          onClick={() => onChoose(tab.name)}
          onKeyDown={(event) => move(event, index)}
        >
          {tab.icon && <Icon name={tab.icon} />}
          {tab.label}
        </button>
      ))}
    </div>
  );
}
