// The parts of the results' small forms. Each keeps what it is told in a note.

import type { ComponentChildren } from "preact";
import { setNoteRows } from "../keeping/notes";
import { Choose } from "../ui/Choose";
import { Icon, IconButton } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { picked, type Option } from "./studies";

export function Line({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="line" role="group" aria-label={label}>
      <span class="line-label">{label}</span>
      <div class="line-body">{children}</div>
    </div>
  );
}

interface PickProps {
  label: string;
  note: string;
  options: Option[];
  /** What it means to pick none. */
  none: string;
  chosen?: string[];
}

export function PickSome({
  label,
  note,
  options,
  none,
  chosen = picked(note, options),
}: PickProps) {
  const keep = (names: string[]) =>
    setNoteRows(
      note,
      names.map((name) => [name]),
    );
  const others = options
    .filter(({ name }) => !chosen.includes(name))
    .slice(0, 300)
    .map(({ name, label }) => ({ label, run: () => keep([...chosen, name]) }));
  return (
    <Line label={label}>
      {chosen.length === 0 && <span class="hint">{none}</span>}
      {chosen.map((name) => {
        const words = options.find((option) => option.name === name)?.label ?? name;
        return (
          <button
            key={name}
            class="chip"
            aria-label={`Leave out ${words}`}
            onClick={() => keep(chosen.filter((other) => other !== name))}
          >
            {words}
            <Icon name="close" />
          </button>
        );
      })}
      {others.length > 0 && <Menu label={chosen.length > 0 ? "Add" : "Choose"} items={others} />}
    </Line>
  );
}

export function PickOne({ label, note, options, none }: PickProps) {
  return (
    <Line label={label}>
      <Choose
        label={label}
        bare
        options={[{ name: "", label: none }, ...options]}
        chosen={picked(note, options)[0] ?? ""}
        onChoose={(name) => setNoteRows(note, [[name]])}
      />
    </Line>
  );
}

interface RowsProps {
  label: string;
  /** What one row is, such as "wish". */
  noun: string;
  note: string;
  /** Each starts with the name of one of the options. */
  rows: string[][];
  options: Option[];
  /** The row for an option that has just been chosen. */
  start: (name: string) => string[];
  /** The controls for the rest of a row. */
  rest: (row: string[], replace: (row: string[]) => void, label: string) => ComponentChildren;
}

export function Rows({ label, noun, note, rows, options, start, rest }: RowsProps) {
  const unused = options.find(({ name }) => !rows.some(([first]) => first === name));
  return (
    <Line label={label}>
      {rows.map((row, index) => {
        const replace = (next: string[]) => setNoteRows(note, rows.with(index, next));
        const name = `${noun} ${index + 1}`;
        return (
          <div key={index} class="row">
            <Choose
              label={name}
              bare
              options={options}
              chosen={row[0] ?? ""}
              onChoose={(chosen) => replace(start(chosen))}
            />
            {rest(row, replace, name)}
            <IconButton
              icon="close"
              label={`Remove ${name}`}
              onClick={() => setNoteRows(note, rows.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      {unused && (
        <button
          class="small quiet"
          onClick={() => setNoteRows(note, [...rows, start(unused.name)])}
        >
          <Icon name="plus" />
          Add a {noun}
        </button>
      )}
    </Line>
  );
}

interface BoxProps {
  label: string;
  value: string | undefined;
  example: string;
  onType: (value: string) => void;
}

export function Box({ label, value, example, onType }: BoxProps) {
  return (
    <input
      type="text"
      aria-label={label}
      value={value ?? ""}
      placeholder={example}
      maxLength={500}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => onType(event.currentTarget.value)}
    />
  );
}
