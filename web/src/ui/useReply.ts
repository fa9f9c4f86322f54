// A hook for something that is worked out asynchronously.

import { useEffect, useState } from "preact/hooks";

export interface Outcome<T> {
  value?: T;
  error?: unknown;
}

/** The outcome of `work` for these very `inputs`. It is empty until there is one. */
export function useReply<T>(work: () => Promise<T> | undefined, inputs: unknown[]): Outcome<T> {
  const [last, setLast] = useState<Outcome<T> & { inputs: unknown[] }>();
  useEffect(() => {
    let wanted = true;
    const settle = (outcome: Outcome<T>) => {
      if (wanted) setLast({ ...outcome, inputs });
    };
    work()?.then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return last?.inputs.every((input, index) => input === inputs[index]) ? last : {};
}
