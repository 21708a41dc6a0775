/** Reads the compressed files that the build embeds in the page as base64. */

/** A failure whose message tells the reader why, and what to do. */
export class LoadError extends Error {}

export function damagedFile(cause?: unknown): LoadError {
  return new LoadError(
    "This file is damaged or was not copied in full. Download or copy it again.",
    { cause },
  );
}

/** A payload's element, if the browser has read past its end. */
function wholeElement(name: string): HTMLElement | undefined {
  const element = document.getElementById(`payload-${name}`);
  return element?.nextSibling ? element : undefined;
}

/** The shell runs before the browser has read the payloads, which follow it in the file. */
export function payloadArrived(name: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = () => {
      const arrived = wholeElement(name);
      if (!arrived && document.readyState === "loading") return;
      observer.disconnect();
      if (arrived) resolve();
      else reject(damagedFile());
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", check, { once: true });
    check();
  });
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** A payload as it is stored, still compressed. */
export function readPayload(name: string): Uint8Array<ArrayBuffer> {
  const text = wholeElement(name)?.textContent;
  if (!text) throw damagedFile();
  try {
    return decodeBase64(text);
  } catch (error) {
    throw damagedFile(error);
  }
}

/** A gzip payload, opened as it is read. Its checksum shows any damage. */
export async function streamPayload(
  name: string,
  type = "application/octet-stream",
): Promise<Response> {
  await payloadArrived(name);
  const bytes = readPayload(name);
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  const headers = { "Content-Type": type };
  return new Response(source.pipeThrough(new DecompressionStream("gzip")), { headers });
}

export async function inflatePayload(name: string): Promise<ArrayBuffer> {
  const response = await streamPayload(name);
  return response.arrayBuffer().catch((error) => Promise.reject(damagedFile(error)));
}

export function blobUrl(content: BlobPart, type = ""): string {
  return URL.createObjectURL(new Blob([content], { type }));
}

export async function importPayload<T>(name: string): Promise<T> {
  const url = blobUrl(await inflatePayload(name), "text/javascript");
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

const bundles = new Map<string, Promise<unknown>>();

/** Imports `web/src/lazy/NAME.ts`. It is a bundle of its own and shares no state with the shell. */
export function importBundle<T>(name: string): Promise<T> {
  if (!bundles.has(name)) bundles.set(name, importPayload(`lazy-${name}`));
  return bundles.get(name) as Promise<T>;
}
