// The controls that show one value.

import { useId, useRef, useState } from "preact/hooks";
import type { Control } from "../protocol";
import type { Draft } from "./draft";

interface Props {
  draft: Draft;
  label: string;
}

const plainNumber = (value: string) => value.replace(/^\+/, "");

export function TextBox({ draft, label, numeric }: Props & { numeric?: boolean }) {
  const box = {
    "aria-label": label,
    autocomplete: "off",
    onInput: (event: { currentTarget: HTMLInputElement }) => draft.type(event.currentTarget.value),
    onBlur: draft.finish,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === "Enter") draft.finish();
    },
  };
  return numeric ? (
    <input type="number" value={plainNumber(draft.shown)} {...box} />
  ) : (
    <input type="text" value={draft.shown} autocapitalize="off" spellcheck={false} {...box} />
  );
}

type Range = Extract<Control, { kind: "slider" }>;

export function Slider({ draft, label, range }: Props & { range: Range }) {
  // The ends can depend on the value, and must not move under the user's finger.
  const ends = useRef(range);
  if (range.min < ends.current.min || range.max > ends.current.max) {
    const value = Number(draft.shown);
    if (value < ends.current.min || value > ends.current.max) ends.current = range;
  }
  const { min, max, step } = ends.current;
  const filled = (Number(draft.shown) - min) / (max - min || 1);
  return (
    <input
      type="range"
      aria-label={label}
      min={min}
      max={max}
      step={step}
      value={plainNumber(draft.shown)}
      style={{ "--filled": filled }}
      onInput={(event) => draft.set(event.currentTarget.value)}
    />
  );
}

export function Switch({ draft, label, small }: Props & { small?: boolean }) {
  return (
    <input
      type="checkbox"
      role={small ? undefined : "switch"}
      aria-label={label}
      checked={draft.shown === "true"}
      onChange={(event) => draft.set(String(event.currentTarget.checked))}
    />
  );
}

export function Segments({ draft, label, words }: Props & { words: string[] }) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {words.map((word) => (
        <label key={word}>
          <input
            type="radio"
            name={group}
            checked={word === draft.shown}
            onChange={() => draft.set(word)}
          />
          <span>{word}</span>
        </label>
      ))}
    </div>
  );
}

/** No word has a line break in it. */
const OTHER = "\n";

/** A list of words, which turns into a box for one that is not listed. */
export function WordList({ draft, label, words }: Props & { words: string[] }) {
  const [typing, setTyping] = useState(false);
  if (typing) {
    return (
      <span
        ref={(span) => span?.querySelector("input")?.focus()}
        onFocusOut={() => setTyping(false)}
      >
        <TextBox draft={draft} label={label} />
      </span>
    );
  }
  return (
    <select
      aria-label={label}
      value={draft.shown}
      onChange={({ currentTarget: { value } }) => {
        if (value === OTHER) setTyping(true);
        else draft.set(value);
      }}
    >
      {[...new Set([...words, draft.shown])].map((word) => (
        <option key={word} value={word}>
          {word}
        </option>
      ))}
      <option value={OTHER}>Another word…</option>
    </select>
  );
}

type Goal = Extract<Control, { kind: "goal" }>;

/** Highest or lowest, and of which measure. */
export function GoalPicker({ draft, label, goal }: Props & { goal: Goal }) {
  const [, written = "", measure = ""] = /^(\S+)\s+(.+)$/s.exec(draft.shown) ?? [];
  const direction = written.toLowerCase();
  return (
    <span class="goal-parts">
      <select
        aria-label={label}
        value={direction}
        onChange={({ currentTarget: { value } }) =>
          draft.set(value && `${value} ${measure || (goal.measures[0] ?? "")}`)
        }
      >
        {goal.unstated !== null && <option value="">{goal.unstated}</option>}
        <option value="highest">highest</option>
        <option value="lowest">lowest</option>
      </select>
      {direction !== "" && (
        <select
          aria-label={`${label}: measure`}
          value={measure}
          onChange={({ currentTarget: { value } }) => draft.set(`${direction} ${value}`)}
        >
          {[...new Set([...goal.measures, measure])].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </span>
  );
}
