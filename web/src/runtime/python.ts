/** Starts Pyodide from the lab's own payloads, and from nothing else. */
import type { PyodideAPI, PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { WordedError, type Words } from "../language/reasons";
import { type Internals, Python } from "./interpreter";
import { painted } from "./painted";
import { blobUrl, importPayload, inflatePayload, streamPayload } from "./payloads";
import { underPolicy } from "./policy";

export type { Bridge, Python } from "./interpreter";

type CreateModule = NonNullable<PyodideConfig["createPyodideModule"]>;

const EMPTY_WASM = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
/** Several times what a slow laptop needs. */
const PATIENCE_SECONDS = 60;

function checkBrowser(): void {
  try {
    new WebAssembly.Module(EMPTY_WASM);
  } catch (cause) {
    throw new WordedError(
      ({ tr }) =>
        tr(
          "WebAssembly is turned off in this browser, and the physics needs it. Allow it in the browser's security settings, or open this file in another browser.",
        ),
      { cause },
    );
  }
  if (typeof DecompressionStream === "undefined" || !("Tag" in WebAssembly)) {
    throw new WordedError(({ tr }) =>
      tr(
        "This browser is too old to run the physics. Open this file in a current version of Chrome, Edge, Firefox or Safari.",
      ),
    );
  }
}

/** When its WebAssembly fails to load, Pyodide logs a warning and never settles. */
async function withPatience<T>(work: Promise<T>, download: Promise<unknown>): Promise<T> {
  await Promise.race([download, work]);
  const tooLong: Words = ({ tr }) =>
    tr(
      "Python did not start within {seconds} seconds. The browser may be short of memory, or too old. Close other tabs and reload. If that does not help: Open this file in a current version of Chrome, Edge, Firefox or Safari.",
      { seconds: PATIENCE_SECONDS },
    );
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    setTimeout(() => reject(new WordedError(tooLong)), 1000 * PATIENCE_SECONDS);
  });
}

async function compileInterpreter(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compileStreaming(streamPayload("wasm", "application/wasm"));
  } catch (error) {
    // If the file is at fault and not the browser, this says so.
    if (!(error instanceof WordedError)) await inflatePayload("wasm");
    throw error;
  }
}

/**
 * Pyodide insists on fetching its WebAssembly. It gets an empty module to fetch, which lets it
 * finish preparing the imports, and then the real one, compiled straight from the payload.
 */
function withModule(create: CreateModule, compiled: Promise<WebAssembly.Module>): CreateModule {
  return (settings) =>
    new Promise((resolve, reject) => {
      const prepare = settings.instantiateWasm;
      const instantiateWasm: typeof settings.instantiateWasm = (imports, receive) =>
        prepare?.(imports, () =>
          compiled
            .then(async (module) => receive(await WebAssembly.instantiate(module, imports), module))
            .catch(reject),
        );
      create(Object.assign(settings, { instantiateWasm })).then(resolve, reject);
    });
}

/** Pyodide prepares itself while its WebAssembly, the last and largest part, is still on its way. */
async function loadInterpreter(onLoaded: () => void): Promise<PyodideAPI> {
  const compiled = compileInterpreter();
  compiled.then(onLoaded, () => {}); // a failure is reported below
  const [{ loadPyodide }, stdLibURL, emscripten] = await Promise.all([
    import("pyodide"), // part of this bundle, but it uses WebAssembly as soon as it is evaluated
    inflatePayload("start").then(blobUrl),
    importPayload<{ default: CreateModule }>("emscripten"),
  ]);
  const wasmUrl = blobUrl(EMPTY_WASM, "application/wasm");
  try {
    return await withPatience(
      loadPyodide({
        indexURL: `${wasmUrl}#/`, // the file name that Pyodide appends falls into the fragment
        stdLibURL,
        createPyodideModule: withModule(emscripten.default, compiled),
        lockFileContents: JSON.stringify({ info, packages: {} }),
        packageBaseUrl: "blob:none/",
        stdin: () => null,
      }),
      compiled,
    );
  } finally {
    URL.revokeObjectURL(wasmUrl);
    URL.revokeObjectURL(stdLibURL);
  }
}

/** Rejects with an Error whose message can be shown to the reader as it is. */
export async function startPython(onLoaded: () => void): Promise<Python> {
  try {
    return await underPolicy(async () => {
      checkBrowser();
      await painted();
      return new Python((await loadInterpreter(onLoaded)) as PyodideAPI & Internals);
    });
  } catch (cause) {
    if (cause instanceof WordedError) throw cause;
    const reason = String(cause).trim().split("\n").at(-1) ?? "";
    throw new WordedError(
      ({ tr }) =>
        tr(
          "Python could not start ({reason}). Open this file in a current version of Chrome, Edge, Firefox or Safari.",
          { reason },
        ),
      { cause },
    );
  }
}
