// The Python panel's scripts: the user's own, the examples and opened files. Each keeps its edits.

export interface Original {
  name: string;
  title: string;
  text: string;
}

const LARGEST_FILE = 200_000; // bytes; Python takes as many characters
const TEXT_KEY = "contact-lab:script:";
const CHOICE_KEY = "contact-lab:chosen-script";

const OWN: Original = {
  name: "script.py",
  title: "Your script",
  text: `# At hand: physics, np, plot, and lab, which is the scene above.
run = lab.history  # what has happened so far, as numpy arrays
print("Columns:", ", ".join(run))

for name in ["kinetic", "potential"]:
    plot(run["time"], run[name], label=name,
         title="Energy", xlabel="Time (s)", ylabel="Energy (J)")

# Try too: print(lab.params), lab.set(restitution=0.9), help(lab)
`,
};

/** Storage throws in a sandbox, or when it is full. The texts then last until the page closes. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export class Shelf {
  /** Whether the latest edit will still be there after a reload. */
  lasting = true;
  private chosenName = OWN.name;
  private readonly originals: Map<string, Original>;
  private readonly texts = new Map<string, string>();

  constructor(examples: Original[]) {
    this.originals = new Map([OWN, ...examples].map((each) => [each.name, each]));
    withStorage((storage) => {
      for (const key of Object.keys(storage).sort()) {
        if (key.startsWith(TEXT_KEY)) this.texts.set(key.slice(TEXT_KEY.length), storage[key]);
      }
      const name = storage.getItem(CHOICE_KEY) ?? "";
      if (this.has(name)) this.chosenName = name;
    });
  }

  get chosen(): string {
    return this.chosenName;
  }

  get text(): string {
    return this.texts.get(this.chosen) ?? this.original ?? "";
  }

  /** What the chosen script was at first; undefined for an opened file. */
  get original(): string | undefined {
    return this.originals.get(this.chosen)?.text;
  }

  get kind(): "own" | "example" | "file" {
    if (this.chosen === OWN.name) return "own";
    return this.originals.has(this.chosen) ? "example" : "file";
  }

  /** Names and titles, under headings. */
  contents(): [heading: string, scripts: [name: string, title: string][]][] {
    const files = [...this.texts.keys()].filter((name) => !this.originals.has(name));
    const examples = [...this.originals.values()].slice(1);
    return [
      ["Yours", [[OWN.name, OWN.title], ...files.map((name): [string, string] => [name, name])]],
      ["Examples", examples.map(({ name, title }) => [name, title])],
    ];
  }

  choose(name: string): void {
    this.chosenName = name;
    withStorage((storage) => storage.setItem(CHOICE_KEY, name));
  }

  write(text: string): void {
    const unedited = text === this.original;
    if (unedited) this.texts.delete(this.chosen);
    else this.texts.set(this.chosen, text);
    const stored = withStorage((storage) => {
      if (unedited) storage.removeItem(TEXT_KEY + this.chosen);
      else storage.setItem(TEXT_KEY + this.chosen, text);
      return true;
    });
    this.lasting = stored ?? false;
  }

  /** Choose an opened file. It never takes the place of another text. */
  add(fileName: string, text: string): void {
    let name = fileName;
    for (let copy = 2; this.has(name) && this.texts.get(name) !== text; copy++) {
      name = fileName.replace(/(\.py)?$/i, ` (${copy})$1`);
    }
    this.choose(name);
    this.write(text);
  }

  /** Forget the chosen file. */
  close(): void {
    this.texts.delete(this.chosen);
    withStorage((storage) => storage.removeItem(TEXT_KEY + this.chosen));
    this.choose(OWN.name);
  }

  private has(name: string): boolean {
    return this.originals.has(name) || this.texts.has(name);
  }
}

/** A script as editors save one: UTF-8, UTF-16 with its mark, or else Windows' Western encoding. */
export async function readScript(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) {
    throw new Error(`a script can be at most ${LARGEST_FILE.toLocaleString("en")} bytes`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  let text: string;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error("it is not a text file");
  return text.replace(/\r\n?/g, "\n");
}
