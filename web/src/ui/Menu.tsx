// A button that opens a list of actions.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

export interface MenuItem {
  label: string;
  about?: string;
  run: () => void;
}

interface Props {
  label: string;
  icon?: IconName;
  /** Shows the icon alone. */
  bare?: boolean;
  items: MenuItem[];
}

const MARGIN = 8;

/** Sets the list under its button, or over it if there is more room there, and on the screen. */
function place(list: HTMLElement, button: DOMRect): void {
  const [above, below] = [button.top, innerHeight - button.bottom];
  const goesBelow = below >= list.offsetHeight + MARGIN || below >= above;
  list.style.maxHeight = `${(goesBelow ? below : above) - 2 * MARGIN}px`;
  list.style.top = `${goesBelow ? button.bottom + 4 : button.top - 4 - list.offsetHeight}px`;
  const left = Math.min(button.left, innerWidth - list.offsetWidth - MARGIN);
  list.style.left = `${Math.max(MARGIN, left)}px`;
}

export function Menu({ label, icon, bare, items }: Props) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!list.current || !button.current) return;
    place(list.current, button.current.getBoundingClientRect());
    list.current.querySelector("button")?.focus({ preventScroll: true });
    const leave = ({ target }: Event) => {
      if (!button.current?.parentElement?.contains(target as Node)) setOpen(false);
    };
    const events = ["pointerdown", "focusin", "wheel"];
    for (const name of events) addEventListener(name, leave, true);
    return () => {
      for (const name of events) removeEventListener(name, leave, true);
    };
  }, [open]);

  function close() {
    setOpen(false);
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const all = [...(list.current?.querySelectorAll("button") ?? [])];
    const index = all.findIndex((item) => item === document.activeElement);
    if (event.key === "Escape") close();
    else if (event.key === "ArrowDown") all.at((index + 1) % all.length)?.focus();
    else if (event.key === "ArrowUp") all.at(index - 1)?.focus();
    else return;
    event.preventDefault();
  }

  return (
    <div class="menu">
      <button
        ref={button}
        type="button"
        class={bare ? "quiet square" : "small"}
        aria-label={bare ? label : undefined}
        title={bare ? label : undefined}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {icon && <Icon name={icon} />}
        {!bare && label}
        {!bare && <Icon name="down" />}
      </button>
      {open && (
        <div ref={list} role="menu" aria-label={label} onKeyDown={onKeyDown}>
          {items.map((item, index) => (
            <button
              key={index}
              type="button"
              role="menuitem"
              onClick={() => {
                close();
                item.run();
              }}
            >
              {item.label}
              {item.about && <small>{item.about}</small>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
