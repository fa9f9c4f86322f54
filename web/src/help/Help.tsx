// The project's own docs, and the licences of what the page is made from.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

const LICENCES = "licences";
const place = signal({ page: "workbench", anchor: "" });

function follow(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLElement>("a[data-page]");
  if (!link) return;
  // The address's fragment is for shared rules.
  event.preventDefault();
  place.value = { page: link.dataset.page ?? "", anchor: link.dataset.anchor ?? "" };
}

export function Help() {
  const { page, anchor } = place.value;
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const heading = document.getElementById(`help-${anchor}`);
    if (heading) heading.focus();
    (heading ?? article.current?.parentElement)?.scrollIntoView();
  }, [page, anchor]);
  const html = HELP_PAGES.find(({ name }) => name === page)?.html;
  return (
    <div class="help">
      <nav class="chips" aria-label="Help pages">
        {[...HELP_PAGES, { name: LICENCES, title: "Licences" }].map(({ name, title }) => (
          <button
            key={name}
            aria-current={name === page ? "page" : undefined}
            onClick={() => (place.value = { page: name, anchor: "" })}
          >
            {title}
          </button>
        ))}
      </nav>
      {html === undefined ? (
        <article key={page} ref={article} class="licences">
          {document.getElementById(LICENCES)?.textContent}
        </article>
      ) : (
        <article
          key={page}
          ref={article}
          onClick={follow}
          // eslint-disable-next-line no-restricted-syntax -- The bundler made this from our own docs.
          dangerouslySetInnerHTML={{ __html: html }}
        />
      )}
    </div>
  );
}
