// A few figures of the case being edited, in large type. They are a row of the report's first
// table, and they hold still while the sentences under them change length.

import type { Report } from "../engine/report";
import type { Table } from "../protocol";
import { layer } from "../settings/forms";
import { clip, heading } from "../ui/Prose";

const MOST = { cases: 2, figures: 3 };

export interface TileRow {
  name: string;
  tiles: { figure: string; change: string | null; caption: string }[];
}

/** Empty for a report of one case, whose sentences already lead with its figures. */
export function tileRows({ study, answer }: Report): TileRow[] {
  const table = answer.tables[0];
  if (study.command !== "run" || !table?.marked.length) return [];
  // The plain rule's rows are marked. Any others in a narrowed study are the edited variant's.
  const wantsMarked = study.options.variant === undefined;
  const { nameColumns, headings } = table;
  const now = layer.value;
  const side = now.kind === "side" ? now.name : now.kind === "variant" ? now.side : undefined;
  const isEditedSide = (row: Table["rows"][number]) =>
    row[nameColumns - 1]?.text.toLowerCase() === side?.toLowerCase();
  return table.rows
    .filter((_, index) => table.marked.includes(index) === wantsMarked)
    .sort((one, other) => Number(isEditedSide(other)) - Number(isEditedSide(one)))
    .slice(0, MOST.cases)
    .map((row) => ({
      name: row
        .slice(0, nameColumns)
        .map(({ text }) => text)
        .join(", "),
      tiles: row.slice(nameColumns, nameColumns + MOST.figures).map(({ text, change }, index) => ({
        figure: text,
        change,
        caption: heading(headings[nameColumns + index] ?? ""),
      })),
    }));
}

export function Tiles({ report }: { report: Report }) {
  return (
    <>
      {tileRows(report).map(({ name, tiles }, index) => (
        <div key={index} class="tiles">
          <p class="tiles-name">{clip(name)}</p>
          <ul>
            {tiles.map(({ figure, change, caption }, index) => (
              <li key={index}>
                <span class="tile-figure">
                  <b>{figure}</b>
                  {change && <small> ({change})</small>}
                </span>
                <span>{caption}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
