// Decides which rule the page starts with, and listens for others that arrive.

import { desk } from "../engine/connection";
import { applyEdit, layer } from "../settings/forms";
import { carriedRule } from "../sharing/copy";
import { compact, linkedRule } from "../sharing/link";
import { askLinkedQuestion, hasLinkedQuestion } from "../sharing/question";
import { command } from "../shell/view";
import { complain } from "../ui/notices";
import * as library from "./library";
import { notes } from "./notes";
import { FIRST_RULE, gallery, openBuiltIn, openFile, openPacked } from "./opening";
import { LAST_KEY, followOtherTabs, open, openOwn } from "./session";
import * as shelf from "./shelf";
import { holdTab, keepTab, readTab, releaseTab, type TabState } from "./tab";

function openById(id: unknown): boolean {
  const rule = typeof id === "string" ? library.find(id) : undefined;
  if (rule) openOwn(rule);
  return rule !== undefined;
}

function openLast(): boolean {
  const last = shelf.read(LAST_KEY);
  return shelf.isRecord(last) && (openById(last.id) || openBuiltIn(last.builtIn));
}

function resume(tab: TabState): void {
  if (!openById(tab.open.id)) open({ ...tab.open, id: null });
  notes.value = tab.notes;
  command.value = tab.command;
  layer.value = tab.layer;
  for (const wanted of tab.halfTyped) applyEdit(wanted.edit, wanted.layer).catch(complain);
}

async function openCarried(): Promise<boolean> {
  return carriedRule() !== "" && openPacked(carriedRule());
}

async function openLinked(): Promise<boolean> {
  const packed = linkedRule();
  if (packed === null && hasLinkedQuestion()) {
    complain("The link did not open. It is cut off before its rule. Ask for the link again.");
  }
  if (packed === null || !(await openPacked(packed))) return false;
  if (!compact) askLinkedQuestion();
  return true;
}

function acceptDroppedFiles(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  // This comes before the editor, which would put the file inside the open rule.
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of [...(event.dataTransfer?.files ?? [])].slice(0, 20)) void openFile(file);
  };
  addEventListener("drop", drop, { capture: true });
}

export async function start(): Promise<void> {
  gallery.value = await desk.ask("gallery", {});
  if (compact) {
    if (!(await openLinked()) && !(await openCarried())) openBuiltIn(FIRST_RULE);
    addEventListener("hashchange", () => location.reload());
    return;
  }

  library.refresh();
  const tab = readTab();
  for (const rule of tab?.unstored ?? []) library.restore(rule);
  // An entry that has a state has been opened before, so its link is the rule in that state.
  if (tab) resume(tab);
  const linked = tab ? linkedRule() !== null : await openLinked();
  if (!tab && !linked && !(await openCarried()) && !openLast()) openBuiltIn(FIRST_RULE);
  releaseTab(linked);

  keepTab();
  followOtherTabs();
  acceptDroppedFiles();
  addEventListener("hashchange", () => {
    holdTab();
    void openLinked().then(releaseTab);
  });
}
