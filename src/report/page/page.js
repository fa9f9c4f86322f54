"use strict";

let statusTimer;

function say(message) {
  const status = document.getElementById("status");
  status.textContent = message;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.textContent = ""), 2500);
}

function saveChart(button) {
  const link = document.createElement("a");
  link.href = button.closest("figure").querySelector("img").src;
  link.download = button.dataset.save;
  link.click();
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
  const { save, copy: text, copyFrom } = target.dataset;
  if (save) return saveChart(target);
  if (text) return copy({ "text/plain": text });
  if (!copyFrom) return;
  const source = target.parentElement.parentElement.querySelector(copyFrom);
  // A visual editor takes the table itself, and a text editor its HTML.
  if (copyFrom === "table") return copy({ "text/html": source.outerHTML, "text/plain": source.outerHTML });
  copy({ "text/plain": source.textContent });
});
