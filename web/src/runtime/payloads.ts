// Opens the compressed files that the build makes. docs/building.md lists them.

import { once } from "../ui/once";
import { damagedFile, openPayload } from "./sources";

async function whole(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  const buffer = await response.arrayBuffer().catch((error) => Promise.reject(damagedFile(error)));
  return new Uint8Array(buffer);
}

/** A payload as it is stored, for Python to open. */
export async function readPayload(name: string): Promise<Uint8Array<ArrayBuffer>> {
  return whole(await openPayload(name));
}

/** A gzip payload, opened as it is read. Its checksum shows any damage. */
export async function streamPayload(name: string, type = ""): Promise<Response> {
  const inflated = (await openPayload(name)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated, { headers: { "Content-Type": type } });
}

export async function inflatePayload(name: string): Promise<Uint8Array<ArrayBuffer>> {
  return whole(await streamPayload(name));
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

const importOnce = once(importPayload);

/** Imports `web/src/lazy/NAME.ts`. It is a bundle of its own and shares no state with the shell. */
export function importBundle<T>(name: string): Promise<T> {
  return importOnce(`lazy-${name}`) as Promise<T>;
}
