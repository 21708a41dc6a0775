// Lab books and set-ups, to and from the user's disk.

import { LARGEST_FILE } from "../lab/protocol";
import { reasonByKeyIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { chooseFile, downloadJson } from "../ui/files";
import { openMarks } from "./marks";

/** Every item is checked first, and a book may hold thousands. */
export const OPENING_SECONDS = 120;
export const JSON_FILES = ".json,application/json";

/** The whole book, or the work to hand in. The file's name starts with the owner's. */
export function saveBook(bench: Workbench, type: "book.save" | "homework.hand_in" = "book.save") {
  const { book, scene } = bench.client.channels;
  const words = book?.owner.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const ending = type === "book.save" ? "lab-book" : `${scene?.name}-homework`;
  downloadJson(bench, [...words, ending].join("-"), bench.client.ask({ type }));
}

/** One byte past the limit, so that a huge file is refused without being read. A folder is empty. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  const reading = file.slice(0, LARGEST_FILE + 1).arrayBuffer();
  return new Uint8Array(await reading.catch(() => new ArrayBuffer(0)));
}

/** Several files, or one with work on a lesson that this book set, are marked and not merged. */
export async function openFiles(bench: Workbench, files: File[]): Promise<void> {
  const { client, notices } = bench;
  await client.ready;
  const [latest] = client.channels.book?.lessons[0] ?? [];
  for (const file of latest ? files : []) {
    const bytes = await bytesOf(file);
    const found = client.call({ type: "book.lesson_of", bytes }, OPENING_SECONDS);
    if ("value" in found && found.value) return openMarks(bench, found.value, files);
  }
  if (files.length === 1) return openFile(bench, files[0] as File);
  if (latest) return openMarks(bench, latest, files);
  const { tr } = client.language;
  notices.show(
    tr(
      "To mark these files, first open the lab book in which you set their lesson. Any other file opens on its own.",
    ),
  );
}

async function openFile({ client, notices }: Workbench, file: File): Promise<void> {
  const bytes = await bytesOf(file);
  const result = client.call({ type: "book.open_file", bytes }, OPENING_SECONDS);
  const { tr } = client.language;
  const { name } = file;
  if ("error" in result) {
    const reason = reasonByKeyIn(client.language, result);
    const error = tr("{name} was not opened: {reason}", { name, reason });
    client.report({ ...result, error, labelled: error });
  } else if (result.value) {
    notices.show(tr("{name} is opened: {contents}.", { name, contents: result.value }));
  } else notices.clear();
}

export function chooseAndOpenFile(bench: Workbench): void {
  chooseFile(JSON_FILES, (file) => {
    bench.app.querySelector("dialog")?.close();
    void openFiles(bench, [file]);
  });
}
