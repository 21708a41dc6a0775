// Which language one lab is in, and the change from one to another.

import { matchLanguage, regionalDecimalSign } from "../language/choice";
import { ENGLISH } from "../language/language";
import { ENGLISH_PACK, LANGUAGE_NAMES, loadPack, type Pack } from "../language/packs";
import { reasonIn } from "../language/reasons";
import type { TextStore } from "../ui/storage";
import { type Client, refusal } from "./client";
import type { PageKeys } from "./link";

const CHOICE_KEY = "language";

interface Surroundings {
  client: Client;
  /** Aborts when the lab is removed. */
  signal: AbortSignal;
  /** Keeps what was chosen in the menu. */
  storage: TextStore;
  hostLanguage(): string | undefined;
  /** Draws the lab in the client's language. */
  draw(): void;
}

export class Languages {
  readonly names = LANGUAGE_NAMES;
  /** The `lang` of the lab's link. If there is one, the menu changes it. */
  asked: string | undefined;
  /** Each scene's first frame, in the present language. */
  previews: Pack["previews"] = {};
  /** Hears of a choice in the menu. */
  onChoose = (): void => {};
  private wanted: string | undefined;
  private turns = 0;
  private changing = Promise.resolve();

  constructor(private readonly lab: Surroundings) {}

  /** For a link that the lab writes. */
  get linkKey(): PageKeys {
    return this.asked ? { lang: this.lab.client.language.code } : {};
  }

  /** Take the first language that the lab has, of all that speak for the reader. */
  follow(asked: string | undefined): void {
    const { client, storage, hostLanguage } = this.lab;
    const codes = Object.keys(this.names);
    const tags = [asked, storage.get(CHOICE_KEY), hostLanguage(), ...navigator.languages];
    const isUnknown = asked && asked !== this.asked && !matchLanguage(asked, codes);
    this.asked = asked;
    this.want(tags.map((tag) => matchLanguage(tag, codes)).find(Boolean) ?? ENGLISH.code);
    if (!isUnknown) return;
    const slots = { lang: asked.slice(0, 40), codes: codes.join(", ") };
    const unknown = refusal(({ tr }) =>
      tr("The lab has no language “{lang}”. It has {codes}.", slots),
    );
    void this.settled().then(() => client.report(unknown));
  }

  choose(code: string): void {
    this.lab.storage.set(CHOICE_KEY, code);
    this.asked &&= code;
    this.wanted = undefined; // one that failed to load is tried again
    this.want(code);
    this.onChoose();
  }

  /** Resolves once the lab is in the language last asked for, or has said why it is not. */
  async settled(): Promise<void> {
    for (let awaited: unknown; awaited !== this.changing; await awaited) awaited = this.changing;
  }

  private want(code: string): void {
    if (code === this.wanted) return;
    this.wanted = code;
    const turn = ++this.turns;
    const isWanted = () => turn === this.turns && !this.lab.signal.aborted;
    if (code === ENGLISH.code) {
      this.show(ENGLISH_PACK);
      return;
    }
    const tags = [this.asked, this.lab.hostLanguage(), ...navigator.languages];
    this.changing = loadPack(code, regionalDecimalSign(code, tags)).then(
      (pack) => void (isWanted() && this.show(pack)),
      (reason) => void (isWanted() && this.giveUp(code, reason)),
    );
  }

  private show({ language, previews, catalogue }: Pack): void {
    this.previews = previews;
    this.lab.client.useLanguage(language, catalogue);
    this.lab.draw();
  }

  private giveUp(code: string, cause: unknown): void {
    const { client } = this.lab;
    if (!Object.keys(this.previews).length) this.show(ENGLISH_PACK);
    client.report(
      refusal((language) => {
        const { tr } = language;
        const slots = { name: this.names[code] ?? code, reason: reasonIn(language, cause) };
        return tr("The language {name} could not be loaded. {reason}", slots);
      }),
    );
  }
}
