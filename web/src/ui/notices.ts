// Short messages to the user.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. One with an edit goes with the next edit, too. */
  problem: boolean;
  ofEdit?: boolean;
  action?: { label: string; run: () => void };
}

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

function show(notice: Notice): void {
  const others = notices.value.filter(({ problem, text }) => problem && text !== notice.text);
  notices.value = [...others.slice(-1), notice];
}

export function tell(text: string, action?: Notice["action"]): void {
  const notice = { text, problem: false, action };
  show(notice);
  if (!action) setTimeout(() => dismiss(notice), 4000);
}

export function complain(problem: unknown): void {
  show({ text: messageOf(problem), problem: true });
}

export function refuseEdit(problem: unknown): void {
  show({ text: messageOf(problem), problem: true, ofEdit: true });
}

export function forgetRefusals(): void {
  if (notices.peek().some(({ ofEdit }) => ofEdit)) {
    notices.value = notices.peek().filter(({ ofEdit }) => !ofEdit);
  }
}

export function messageOf(problem: unknown): string {
  return problem instanceof Error ? problem.message : String(problem);
}
