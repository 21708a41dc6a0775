// Files going to and from the user's disk.

import { el } from "./dom";

/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 30_000;

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export function chooseFile(accept: string, onChosen: (file: File) => void): void {
  const input = el("input", { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && onChosen(input.files[0]));
  input.click();
}

/** A file's bytes as the characters U+0000 to U+00FF, so that Python can work out the encoding. */
export async function bytesAsText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const piece = 0x4000; // arguments in one call
  let text = "";
  for (let start = 0; start < bytes.length; start += piece) {
    text += String.fromCharCode(...bytes.subarray(start, start + piece));
  }
  return text;
}
