// Words that are made where no lab's language is at hand, and put into one when they are shown.

import { ENGLISH, type Language } from "./language";

/** Such as `({ tr }) => tr("…")`. */
export type Words = (language: Language) => string;

/** An error for the reader. Its `message` is in English, for scripts. */
export class WordedError extends Error {
  constructor(
    readonly words: Words,
    options?: ErrorOptions,
  ) {
    super(words(ENGLISH), options);
  }
}

/** What to tell the reader of a thrown error, or of a command's failure. */
export function reasonIn(language: Language, reason: unknown): string {
  type Reason = { words?: Words; labelled?: string; error?: string; message?: string };
  const { words, labelled, error, message } = Object(reason) as Reason;
  return words?.(language) ?? labelled ?? error ?? message ?? String(reason);
}

/** For a fault in a link or a file. In English it names a parameter by its key there. */
export function reasonByKeyIn(language: Language, failure: { error: string }): string {
  return language.code === ENGLISH.code ? failure.error : reasonIn(language, failure);
}
