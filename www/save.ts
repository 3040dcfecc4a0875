// The only ways in which data leaves the page: a download or the clipboard, on a click.

import { signal } from "@preact/signals";
import { isRefusal } from "./engine/refusal";
import { language } from "./state/store";
import { t } from "./text";

/** A short word on how the last click went. */
export const toast = signal<string | undefined>(undefined);
let fading: ReturnType<typeof setTimeout> | undefined;

export function say(text: string): void {
  toast.value = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.value = undefined), 2000 + 60 * text.length);
}

export function sayWhy(error: unknown): void {
  say(
    isRefusal(error)
      ? error[language.peek()].message
      : t("The browser did not allow that.", "ブラウザに許可されませんでした。"),
  );
}

export function download(content: BlobPart | Uint8Array, title: string, extension: string): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  const name =
    title
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "latentable";
  Object.assign(document.createElement("a"), { href: url, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** The only way on plain HTTP. It fails in older Safari, which copies only when something is selected. */
function copyByCommand(forms: Record<string, string>): boolean {
  let isFilled = false;
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    for (const [type, text] of Object.entries(forms)) event.clipboardData?.setData(type, text);
    isFilled = true;
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied && isFilled;
}

/** Safari allows a write only during the click, so the texts are handed over as promises. */
async function copyByClipboard(forms: Record<string, Promise<string>>): Promise<void> {
  const blobs = Object.entries(forms).map(([type, text]) => [type, text.then((text) => new Blob([text], { type }))]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}

function sayCopied(): void {
  say(t("Copied.", "コピーしました。"));
}

export function copyText(text: Promise<string>): void {
  copyByClipboard({ "text/plain": text })
    .catch(async (error) => {
      if (!copyByCommand({ "text/plain": await text })) throw error;
    })
    .then(sayCopied, sayWhy);
}

/**
 * The command comes first here, since it keeps the styles that stop Excel from reading a label as a date. The clipboard
 * interface parses the HTML, and the page's content security policy forbids styles there.
 */
export function copyTable(forms: Promise<[text: string, html: string]>): void {
  forms
    .then(async ([text, html]) => {
      if (copyByCommand({ "text/plain": text, "text/html": html })) return;
      const unstyled = html.replace(/(<[^<>]*) style="[^"]*"/g, "$1");
      await copyByClipboard({ "text/plain": Promise.resolve(text), "text/html": Promise.resolve(unstyled) });
    })
    .then(sayCopied, sayWhy);
}
