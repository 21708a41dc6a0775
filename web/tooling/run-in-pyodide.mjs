// Runs one Python script in Pyodide. The only argument is the job that toolchain.py describes.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Node would also print the line that threw, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const job = JSON.parse(process.argv[2]);
const pyodide = await loadPyodide({
  stdLibURL: job.stdlib ?? undefined,
  env: {
    PYTHONHASHSEED: "0", // keeps the order of sets, and so the bytecode, the same in every build
    PYTHONNODEBUGRANGES: "1", // column numbers are large, and useless without the source
    PYTHONDONTWRITEBYTECODE: "1",
  },
});
for (const [guest, host] of Object.entries(job.mounts)) {
  pyodide.mountNodeFS(guest, host);
}
const sys = pyodide.pyimport("sys");
sys.argv.extend(job.arguments);
sys.path.append("/guest");

pyodide.runPython(readFileSync(job.script, "utf8"), { filename: "/guest/script.py" });
// A script that needs micropip has to wait for it, so its main() may be a coroutine.
process.exitCode = (await pyodide.globals.get("main")()) ?? 0;
