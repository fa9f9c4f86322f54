// A table of figures, which can be copied for a blog or a forum.

import type { Table } from "../protocol";
import { copy, toBlob } from "../sharing/save";
import { Menu } from "../ui/Menu";
import { clip, heading } from "../ui/Prose";

const MOST = { rows: 200, columns: 60 };

export function FigureTable({ table }: { table: Table }) {
  const { html, markdown, bbcode } = table.copies;
  const asHtml = () => ({
    "text/html": toBlob("text/html", html),
    "text/plain": toBlob("text/plain", html),
  });
  const items = [
    { label: "For a blog (HTML)", run: () => void copy("Table", asHtml()) },
    { label: "As Markdown", run: () => void copy("Table", markdown) },
    { label: "For a forum (BBCode)", run: () => void copy("Table", bbcode) },
  ];
  const isName = (column: number) => column < table.nameColumns;
  const isCut = table.rows.length > MOST.rows || table.headings.length > MOST.columns;
  return (
    <div class="figures">
      <div class="group-head">
        {table.title && <h3>{clip(table.title)}</h3>}
        <Menu label="Copy" items={items} />
      </div>
      <div class="scroller" tabIndex={0}>
        <table aria-label={clip(table.title) || "Figures"}>
          <thead>
            <tr>
              {table.headings.slice(0, MOST.columns).map((words, column) =>
                words === "" ? (
                  <td key={column} />
                ) : (
                  <th key={column} scope="col" class={isName(column) ? "name" : undefined}>
                    {heading(words)}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, MOST.rows).map((row, index) => (
              <tr key={index} class={table.marked.includes(index) ? "marked" : undefined}>
                {row.slice(0, MOST.columns).map(({ text, change }, column) =>
                  isName(column) ? (
                    <th key={column} scope="row" class="name">
                      {clip(text)}
                    </th>
                  ) : (
                    <td key={column}>
                      {text}
                      {change && <small> ({change})</small>}
                    </td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.note && <p class="hint">{clip(table.note)}</p>}
      {isCut && <p class="hint">Only part of this table is shown. A copy has all of it.</p>}
    </div>
  );
}
