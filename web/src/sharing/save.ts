// Hands things to the user: as a download, or on the clipboard.

import { complain, tell } from "../ui/notices";

export function download(name: string, type: string, content: string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(toBlob(type, content));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function toBlob(type: string, content: string | Uint8Array): Blob {
  return new Blob([content as BlobPart], { type });
}

/** Copies one thing in each of its forms. Call it straight from a click, as browsers demand. */
export async function copy(
  what: string,
  forms: string | Record<string, Blob | Promise<Blob>>,
): Promise<boolean> {
  try {
    if (typeof forms === "string") await navigator.clipboard.writeText(forms);
    else await navigator.clipboard.write([new ClipboardItem(forms)]);
    tell(`${what} copied.`);
    return true;
  } catch {
    complain(`${what} not copied: this browser did not allow it.`);
    return false;
  }
}
