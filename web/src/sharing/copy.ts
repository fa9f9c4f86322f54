// A copy of this page with a rule inside it.

/** The packed rule that this page carries, which is empty unless the page is such a copy. */
export function carriedRule(): string {
  return document.getElementById("carried-rule")?.textContent ?? "";
}

export function pageWith(packed: string): string {
  // Only the parts that the bundler wrote, none of which the page changes.
  const parts = (parent: Element) =>
    Array.from(parent.querySelectorAll(":scope > [data-part]"), (part) => part.outerHTML).join(
      "\n",
    );
  // A packed rule has no `<`, so it cannot end its element.
  return `<!doctype html>
<html lang="en">
<head>
${parts(document.head)}
</head>
<body>
<div id="app"></div>
<script type="text/plain" id="carried-rule">${packed}</script>
${parts(document.body)}
</body>
</html>
`;
}
