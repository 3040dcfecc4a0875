// The only ways in which data leaves the page: a download or the clipboard, on a click.

import { signal } from "@preact/signals";
import { isDecision } from "./engine/decision";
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
  say(isDecision(error) ? error.message : t("The browser did not allow that.", "ブラウザに許可されませんでした。"));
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

/** By media type. The newer clipboard interface would parse the HTML, which the page's policy forbids for its styles. */
export function copy(forms: Record<string, string>): void {
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    for (const [type, text] of Object.entries(forms)) event.clipboardData?.setData(type, text);
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (isCopied) say(t("Copied.", "コピーしました。"));
  else sayWhy(undefined);
}
