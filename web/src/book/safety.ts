import type { BookInfo } from "../lab/protocol";
import type { Language } from "../language/language";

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
