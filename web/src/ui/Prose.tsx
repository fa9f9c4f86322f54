// Plain text from the engine, with what it puts in backticks set as code.

/** A rule's author can make any text as long as they like. */
const MOST_CHARACTERS = 2000;

export function clip(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

/** Keeps a short unit in brackets, such as "(% of turns)", on one line. */
export function heading(text: string): string {
  return clip(text).replace(/\([^()]{1,14}\)$/, (unit) => unit.replaceAll(" ", "\u00a0"));
}

export function Prose({ text }: { text: string }) {
  const parts = clip(text).split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
