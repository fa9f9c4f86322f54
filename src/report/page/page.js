"use strict";

let statusTimer;

function say(message) {
  const status = document.getElementById("status");
  status.textContent = message;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.textContent = ""), 2500);
}

function download(name, address) {
  const link = document.createElement("a");
  link.href = address;
  link.download = name;
  link.click();
}

async function saveSheet(name, deflated) {
  if (!window.DecompressionStream) return say("This browser is too old to unpack the file.");
  const bytes = Uint8Array.from(atob(deflated), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const contents = await new Response(stream).arrayBuffer();
  download(name, URL.createObjectURL(new Blob([contents], { type: "text/csv" })));
}

function enlarge(image) {
  const dialog = document.getElementById("enlarged");
  const copy = image.cloneNode();
  copy.className = "";
  dialog.querySelector("div").replaceChildren(copy);
  dialog.showModal();
}

// The older way, for a page on plain http, where there is no navigator.clipboard.
function copyByEvent(contents) {
  const fill = (event) => {
    for (const [type, text] of Object.entries(contents)) event.clipboardData.setData(type, text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

async function copy(contents) {
  try {
    const blobs = Object.entries(contents).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    say("Copied");
  } catch {
    say(copyByEvent(contents) ? "Copied" : "This browser does not allow copying. Select the text instead.");
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { save, deflated, copy: text, rich, copyCode } = button.dataset;
  const chart = button.closest("figure")?.querySelector("img.wide");
  if (deflated) return saveSheet(save, deflated);
  if (save) return download(save, chart.src);
  if (chart) return enlarge(chart);
  // A visual editor takes the table itself, and a text editor its HTML.
  if (rich !== undefined) return copy({ "text/html": text, "text/plain": text });
  if (text) return copy({ "text/plain": text });
  if (copyCode !== undefined) copy({ "text/plain": button.parentElement.previousElementSibling.textContent });
});

// Blanks each column that is only partly in view, so that 33.9% is never seen as 3.9%.
function blankCutColumns(frame) {
  const [headings, ...rows] = frame.querySelectorAll("tr");
  const left = headings.cells[0].getBoundingClientRect().right;
  const { right } = frame.getBoundingClientRect();
  for (const heading of headings.querySelectorAll(".figure")) {
    const column = heading.getBoundingClientRect();
    const isCut = column.left < left - 8 || column.right > right + 8;
    for (const row of [headings, ...rows]) row.cells[heading.cellIndex].classList.toggle("cut", isCut);
  }
}

function fitTable(frame) {
  frame.classList.remove("swiped");
  frame.classList.toggle("swiped", frame.scrollWidth > frame.clientWidth);
  frame.nextElementSibling.hidden = frame.scrollWidth <= frame.clientWidth;
  blankCutColumns(frame);
}

for (const frame of document.querySelectorAll(".scroll")) {
  frame.addEventListener("scroll", () => blankCutColumns(frame), { passive: true });
  new ResizeObserver(() => requestAnimationFrame(() => fitTable(frame))).observe(frame);
}
