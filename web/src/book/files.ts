// Lab books and set-ups, to and from the user's disk.

import { type BookInfo, LARGEST_FILE } from "../lab/protocol";
import type { Language } from "../language/language";
import { reasonByKeyIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { chooseFile, download } from "../ui/files";
import { openMarks } from "./marks";

/** Every item is checked first, and a book may hold thousands. */
export const OPENING_SECONDS = 120;
export const JSON_FILES = ".json,application/json";

/** The file's name starts with the owner's. */
export function saveOwnFile(bench: Workbench, text: string | undefined, ending: string): void {
  const words = bench.client.channels.book?.owner.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = `${[...words, ending].join("-")}.json`;
  if (text) download(bench, name, new Blob([text], { type: "application/json" }));
}

export function saveBook(bench: Workbench): void {
  saveOwnFile(bench, bench.client.ask({ type: "book.save" }), "lab-book");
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
  const [latest] = client.channels.book?.lessons ?? [];
  for (const file of latest ? files : []) {
    const found = client.call(
      { type: "book.lesson_of", bytes: await bytesOf(file) },
      OPENING_SECONDS,
    );
    if ("value" in found && found.value) return openMarks(bench, found.value, files);
  }
  if (files.length === 1) return openFile(bench, files[0] as File);
  if (latest) return openMarks(bench, latest.id, files);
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

export function chooseAndOpenFile(bench: Workbench): void {
  chooseFile(JSON_FILES, (file) => {
    bench.app.querySelector("dialog")?.close();
    void openFiles(bench, [file]);
  });
}

/** Whether the work is safe, and what would make it so. */
export function safety({ tr }: Language, { contents, unsaved, isInFile }: BookInfo): string {
  if (unsaved && !isInFile) {
    return tr(
      "Not saved, since this browser’s storage is full or refused: {unsaved}. Save your lab book as a file.",
      { unsaved },
    );
  }
  if (!contents) return tr("It is empty. Your trials, measurements and answers will go into it.");
  return isInFile
    ? tr("All of this work is in a file that you saved.")
    : tr(
        "This work is in no file yet. A browser may clear what it stores, so save a file to keep.",
      );
}
