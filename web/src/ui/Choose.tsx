// A list to choose one thing from.

interface Props<Name> {
  label: string;
  /** Whether the label is for screen readers alone. */
  bare?: boolean;
  options: readonly { name: Name; label: string }[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

const MOST_LISTED = 1000;

export function Choose<Name extends string>({
  label,
  bare,
  options,
  chosen,
  onChoose,
}: Props<Name>) {
  const select = (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => onChoose(event.currentTarget.value as Name)}
    >
      {options.slice(0, MOST_LISTED).map((option) => (
        <option key={option.name} value={option.name}>
          {option.label}
        </option>
      ))}
    </select>
  );
  if (bare) return select;
  return (
    <label class="stacked">
      {label}
      {select}
    </label>
  );
}
