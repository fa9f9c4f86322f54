// The cells of a grid, which can be typed in or pasted over.

import type { Edit, Grid, Row, Value } from "../protocol";
import { IconButton } from "../ui/Icon";
import { Switch, TextBox, WordList } from "./controls";
import { useDraft } from "./draft";
import { tryEdit } from "./FieldRow";

/** Takes a paste of several cells. One of a single cell is left to its box. */
function takePaste(event: ClipboardEvent, toEdit: (text: string) => Edit): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  tryEdit(toEdit(text));
}

function Cell({ cell, label }: { cell: Value; label: string }) {
  const draft = useDraft(cell.value, (value) => ({ kind: "set", path: cell.path, value }));
  const { control } = cell;
  if (control.kind === "switch") return <Switch draft={draft} label={label} small />;
  if (control.kind === "choice") {
    return <WordList draft={draft} label={label} words={control.words} />;
  }
  return <TextBox draft={draft} label={label} numeric={control.kind !== "text"} />;
}

function RowName({ grid, row }: { grid: Grid; row: Row }) {
  const rename = (name: string): Edit => ({
    kind: "renameRow",
    grid: grid.path,
    row: row.name,
    name,
  });
  const draft = useDraft(row.name, rename, false);
  if (row.fixed) return <span class="fixed">{row.name}</span>;
  return <TextBox draft={draft} label={`${grid.rowHeading} ${row.name}: name`} />;
}

export function GridTable({ grid, rows }: { grid: Grid; rows: Row[] }) {
  const longest = Math.max(4, ...rows.map(({ name }) => name.length));
  const removable = rows.some(({ fixed }) => !fixed);
  return (
    <div class="scroller grid">
      <table aria-label={grid.title} style={{ "--name-width": `${Math.min(longest, 16)}ch` }}>
        <thead>
          <tr>
            <th scope="col">{grid.rowHeading}</th>
            {grid.columns.map((column) => (
              <th key={column.name} scope="col">
                {column.label}
              </th>
            ))}
            {removable && <td class="remove" />}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            // Keyed by position, so that renaming a row leaves the focus in it.
            <tr key={rowIndex}>
              <th
                scope="row"
                onPaste={(event) =>
                  takePaste(event, (text) => ({ kind: "paste", grid: grid.path, text }))
                }
              >
                <RowName grid={grid} row={row} />
              </th>
              {grid.columns.map((column, index) => {
                const cell = row.cells[index];
                const at = { row: row.name, column: column.name };
                return (
                  <td
                    key={column.name}
                    class={cell?.overridden ? "overridden" : undefined}
                    onPaste={(event) =>
                      takePaste(event, (text) => ({ kind: "paste", grid: grid.path, text, at }))
                    }
                  >
                    {cell && <Cell cell={cell} label={`${row.name}: ${column.label}`} />}
                  </td>
                );
              })}
              {removable && (
                <td class="remove">
                  {!row.fixed && (
                    <IconButton
                      icon="close"
                      label={`Remove ${row.name}`}
                      onClick={() => tryEdit({ kind: "removeRow", grid: grid.path, row: row.name })}
                    />
                  )}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
