// Shows the notices, where screen readers announce them too.

import { IconButton } from "./Icon";
import { dismiss, notices } from "./notices";
import { Prose } from "./Prose";

export function NoticeList() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice}
          class={notice.problem ? "notice problem" : "notice"}
          role={notice.problem ? "alert" : undefined}
        >
          <p>
            <Prose text={notice.text} />
          </p>
          {notice.action && (
            <button
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
