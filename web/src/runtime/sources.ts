// The places that a payload comes from, still compressed.

import { WordedError } from "../language/reasons";
import { site, siteAddress } from "./site";

type Bytes = Uint8Array<ArrayBuffer>;

const DIGITS =
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%,()*+-;.=/?@^_:[|]~";

declare global {
  /** Set by a host that has no files to offer, such as a notebook. */
  var contactLabPayload: ((name: string) => Promise<Bytes>) | undefined;
}

export async function openPayload(name: string): Promise<Response> {
  if (!site.files) return new Response(await fromPage(name));
  if (globalThis.contactLabPayload) return new Response(await globalThis.contactLabPayload(name));
  const file = site.files[name];
  // A script is a quarter larger, but it alone can be read from a disk, a sandbox or another site.
  const { origin, protocol } = siteAddress("");
  if (origin === self.origin && protocol.startsWith("http")) {
    return byFetch(siteAddress(`${file}.bin`));
  }
  return new Response(await byScript(siteAddress(`${file}.js`)));
}

/** As in physics/base85.py. Damage is left for the payload's checksum to find. */
function decodeBase85(text: string): Bytes {
  const padding = (5 - (text.length % 5)) % 5;
  const codes = new TextEncoder().encode(text + "~".repeat(padding));
  const values = Uint8Array.from({ length: 128 }, (_, n) => DIGITS.indexOf(String.fromCharCode(n)));
  const words = new DataView(new ArrayBuffer(Math.ceil(codes.length / 5) * 4));
  for (let from = 0, to = 0; from < codes.length; to += 4) {
    let word = 0;
    for (const end = from + 5; from < end; from++) {
      word = (Math.imul(word, 85) + (values[codes[from] as number] as number)) | 0;
    }
    words.setInt32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - padding);
}

/** The shell runs before the browser has read the payloads, which follow it in the file. */
function fromPage(name: string): Promise<Bytes> {
  return new Promise<string>((resolve, reject) => {
    const check = () => {
      const element = document.getElementById(`payload-${name}`);
      const whole = element?.nextSibling;
      if (!whole && document.readyState === "loading") return;
      observer.disconnect();
      if (whole) resolve(element.textContent);
      else reject(damagedFile());
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", check, { once: true });
    check();
  }).then(decodeBase85);
}

export function damagedFile(cause?: unknown): WordedError {
  return new WordedError(
    ({ tr }) => tr("This file is damaged or was not copied in full. Download or copy it again."),
    { cause },
  );
}

function unreachable(address: URL, cause?: unknown): WordedError {
  return new WordedError(
    ({ tr }) =>
      tr(
        "{address} could not be loaded. Check the connection and reload. If that does not help, the site's owner should export the lab again and copy its whole folder.",
        { address: address.href },
      ),
    { cause },
  );
}

async function byFetch(address: URL): Promise<Response> {
  const response = await fetch(address).catch((why) => Promise.reject(unreachable(address, why)));
  if (!response.ok) throw unreachable(address);
  return response;
}

/** The script leaves its text on its own element. */
function byScript(address: URL): Promise<Bytes> {
  const script: HTMLScriptElement & { payload?: string } = document.createElement("script");
  return new Promise<string>((resolve, reject) => {
    script.onload = () => (script.payload ? resolve(script.payload) : reject(damagedFile()));
    script.onerror = () => reject(unreachable(address));
    script.src = address.href;
    document.head.append(script);
  })
    .finally(() => script.remove())
    .then(decodeBase85);
}
