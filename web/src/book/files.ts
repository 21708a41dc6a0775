// Lab books and set-ups, to and from the user's disk.

import { LARGEST_FILE } from "../lab/protocol";
import { reasonByKeyIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { chooseFile, download } from "../ui/files";

/** Every item is checked first, and a book may hold thousands. */
const OPENING_SECONDS = 120;

export function saveBook(bench: Workbench): void {
  const { client } = bench;
  const text = client.ask({ type: "book.save" });
  const words = client.channels.book?.owner.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words, "lab-book.json"].join("-");
  if (text) download(bench, name, new Blob([text], { type: "application/json" }));
}

export async function openFile({ client, notices }: Workbench, file: File): Promise<void> {
  // One byte past the limit, so that a huge file is refused without being read.
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
  await client.ready;
  const result = client.call({ type: "book.open_file", bytes }, OPENING_SECONDS);
  const { language } = client;
  const { tr } = language;
  const { name } = file;
  if ("error" in result) {
    const error = tr("{name} was not opened: {reason}", {
      name,
      reason: reasonByKeyIn(language, result),
    });
    client.report({ ...result, error, labelled: error });
  } else if (result.value) {
    notices.show(tr("{name} is opened: {contents}.", { name, contents: result.value }));
  } else notices.clear();
}

export function chooseAndOpenFile(bench: Workbench, onChosen: () => void): void {
  chooseFile(".json,application/json", (file) => {
    onChosen();
    void openFile(bench, file);
  });
}
