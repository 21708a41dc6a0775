// The lab's entries in the browser's storage, which throws in a sandbox or when it is full.

const PREFIX = "contact-lab:";

export class TextStore {
  /** Without `area`, it refuses everything. */
  constructor(private readonly area?: "localStorage" | "sessionStorage") {}

  get(key: string): string | undefined {
    return this.attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;
  }

  /** Gives whether the browser took it. */
  set(key: string, text: string): boolean {
    return this.attempt((storage) => storage.setItem(PREFIX + key, text) === undefined) ?? false;
  }

  remove(key: string): void {
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  entries(): Record<string, string> {
    const own = (this.attempt(Object.entries) ?? []).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(own.map(([key, text]) => [key.slice(PREFIX.length), text]));
  }

  /** Hear of each change that another tab makes. With no key, it has cleared the storage. */
  onChangeElsewhere(listener: (key: string | undefined, text: string | null) => void): void {
    addEventListener("storage", ({ key, newValue, storageArea }) => {
      if (storageArea !== this.attempt((storage) => storage)) return;
      if (key === null || key.startsWith(PREFIX)) listener(key?.slice(PREFIX.length), newValue);
    });
  }

  private attempt<Value>(use: (storage: Storage) => Value): Value | undefined {
    try {
      return this.area && use(window[this.area]);
    } catch {
      return undefined;
    }
  }
}
