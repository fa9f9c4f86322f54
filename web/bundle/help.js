// Turns the project's docs into the pages of Help.

import { readFileSync } from "node:fs";
import { Marked } from "marked";

const PAGES = [
  { name: "workbench", title: "Workbench" },
  { name: "tutorial", title: "Tutorial" },
  { name: "format", title: "Rule format" },
  { name: "battles", title: "Battles" },
  { name: "choices", title: "Choices" },
  { name: "reference", title: "Reference" },
  { name: "warnings", title: "Mistakes" },
  { name: "tuning", title: "Tuning" },
  { name: "charts", title: "Charts" },
  { name: "method", title: "Method" },
];

/** A heading's anchor, as GitHub makes it. */
const slug = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

function render(name, markdown) {
  const renderer = {
    heading({ tokens, depth, text }) {
      const tag = `h${depth + 1}`;
      const words = this.parser.parseInline(tokens);
      return `<${tag} id="help-${slug(text)}" tabindex="-1">${words}</${tag}>`;
    },
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      if (href.startsWith("https://")) {
        return `<a href="${encodeURI(href)}" target="_blank" rel="noreferrer">${words}</a>`;
      }
      const [file, anchor = ""] = href.split("#");
      const page = file === "" ? name : file.replace(/\.md$/, "");
      if (!PAGES.some((known) => known.name === page)) return words;
      return `<a href="#help-${anchor}" data-page="${page}" data-anchor="${anchor}">${words}</a>`;
    },
    image: () => "",
  };
  const forUsers = markdown.split(/^## For maintainers$/m)[0].replace(/<!--.*?-->/gs, "");
  // What scrolls sideways must be reachable by keyboard.
  return new Marked({ renderer })
    .parse(forUsers)
    .replaceAll("<pre>", '<pre tabindex="0">')
    .replaceAll("<table>", '<div class="scroller" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>");
}

export function helpPages(docs) {
  return PAGES.map(({ name, title }) => ({
    name,
    title,
    html: render(name, readFileSync(`${docs}/${name}.md`, "utf8")),
  }));
}
