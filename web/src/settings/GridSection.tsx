// A table, an army or a deck, with the means to change its shape.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Grid } from "../protocol";
import { useAsk, type Asking } from "../ui/AskDialog";
import { Icon, IconButton } from "../ui/Icon";
import { Menu, type MenuItem } from "../ui/Menu";
import { FieldRows, tryEdit } from "./FieldRow";
import { applyEdit } from "./forms";
import { GridTable } from "./GridTable";

/** A huge grid is shown a piece at a time, so that it cannot freeze the page. */
const CELLS_AT_A_TIME = 400;
const MOST_COLUMNS = 70;

function actions(grid: Grid, ask: (asking: Asking) => void): MenuItem[] {
  const asks = (label: string, asking: Asking) => ({ label, run: () => ask(asking) });
  const items: MenuItem[] = [
    asks("Paste rows…", {
      title: `Paste rows into ${grid.title}`,
      hint: "Copy rows from a spreadsheet, each starting with its name. They replace these rows.",
      label: "Rows",
      button: "Fill the grid",
      long: true,
      use: (text) => applyEdit({ kind: "paste", grid: grid.path, text }),
    }),
  ];
  if (grid.canAddColumn) {
    items.push(
      asks("Add a column…", {
        title: `Add a column to ${grid.title}`,
        label: "Name",
        button: "Add",
        use: (name) => applyEdit({ kind: "addColumn", grid: grid.path, name }),
      }),
    );
  }
  for (const { name: column, label } of grid.columns.filter(({ fixed }) => !fixed)) {
    items.push(
      asks(`Rename the column “${label}”…`, {
        title: "Rename a column",
        label: "Name",
        button: "Rename",
        start: column,
        use: (name) => applyEdit({ kind: "renameColumn", grid: grid.path, column, name }),
      }),
      {
        label: `Remove the column “${label}”`,
        run: () => tryEdit({ kind: "removeColumn", grid: grid.path, column }),
      },
    );
  }
  return items;
}

export function GridSection({ grid: whole }: { grid: Grid }) {
  const [ask, dialog] = useAsk();
  const [pieces, setPieces] = useState(1);
  const grid = { ...whole, columns: whole.columns.slice(0, MOST_COLUMNS) };
  const rows = grid.rows.slice(0, pieces * Math.ceil(CELLS_AT_A_TIME / (grid.columns.length + 1)));
  // A new row may be far below its button, so it takes the focus.
  const section = useRef<HTMLElement>(null);
  const adding = useRef(false);
  useEffect(() => {
    if (!adding.current) return;
    adding.current = false;
    section.current?.querySelector<HTMLInputElement>("tbody tr:last-child th input")?.focus();
  }, [grid.rows.length]);
  const addRow = () => {
    adding.current = true;
    tryEdit({ kind: "addRow", grid: grid.path });
  };
  return (
    <section class="group" aria-label={grid.title} ref={section}>
      <div class="group-head">
        <h3>{grid.title}</h3>
        {grid.overridden && (
          <IconButton
            icon="undo"
            label={`Reset ${grid.title}`}
            onClick={() => tryEdit({ kind: "reset", path: grid.path })}
          />
        )}
        {grid.canAddRow && (
          <button class="small quiet" onClick={addRow}>
            <Icon name="plus" />
            Add {grid.kind === "table" ? "row" : grid.rowHeading.toLowerCase()}
          </button>
        )}
        <Menu label={`More for ${grid.title}`} icon="more" bare items={actions(grid, ask)} />
      </div>
      {grid.about && <p class="hint">{grid.about}</p>}
      <FieldRows fields={grid.fields} />
      <GridTable grid={grid} rows={rows} />
      {whole.columns.length > MOST_COLUMNS && (
        <p class="hint">The other columns are in the rule text.</p>
      )}
      {rows.length < grid.rows.length && (
        <button class="small" onClick={() => setPieces(pieces + 1)}>
          Show more of the {grid.rows.length} rows
        </button>
      )}
      {dialog}
    </section>
  );
}
