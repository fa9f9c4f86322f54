// A part of a report that is laid out only once it is opened.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export function Folded({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div class="stack loose">{children}</div>}
    </details>
  );
}
