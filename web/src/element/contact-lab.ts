// The <contact-lab> element: a lab that follows its attributes. docs/embedding.md describes it.

import { refusal } from "../lab/client";
import { layoutOf, sameLayout, usualHeight } from "../lab/layout";
import { isOn, type Link, linkOf, readLink } from "../lab/link";
import { openLink } from "../lab/opening";
import type { Lab } from "../lab/public";
import { languageAround } from "../language/choice";
import type { WordedError } from "../language/reasons";
import { type Mounted, mount } from "../mount";
import { siteAddress } from "../runtime/site";
import { el } from "../ui/dom";
import { FOLLOW } from "./prose";
import { colourProbe, hasLightText, newSheet, shadowSheet } from "./styling";

const ABSENT = "This <contact-lab> is not in the page";
/** Any other attribute is a key of the link, unless every element can have it and it is not `lang`. */
const NOT_KEYS = /^(data-|aria-|on|xml|_)|^(class|tabindex|itemprop|exportparts|markdown|name)$/;

function attributesAsLink(element: HTMLElement): Link {
  const keys = [...element.attributes].filter(
    ({ name }) => name === "lang" || !(NOT_KEYS.test(name) || name in HTMLElement.prototype),
  );
  const isSwitch = (name: string) => ["paused", "bare", "embed"].includes(name);
  const link = linkOf(keys.map(({ name, value }) => [name, value || (isSwitch(name) ? "1" : "")]));
  return { ...link, page: { ...link.page, embed: "1" } };
}

/** The keys of a link in the text that become attributes, since the lab is laid out by them. */
const LAYOUT_KEYS = ["controls", "charts", "bare", "lang"] as const;

const runOf = ({ scene, values, page }: Link) => JSON.stringify([scene, values, page.t]);

/** Listeners are called between frames, so that they can use the lab. */
function dispatchNews(element: HTMLElement, { client, lab }: Mounted): void {
  const dispatch = (type: string, detail: () => unknown) =>
    queueMicrotask(() => {
      if (client.started) element.dispatchEvent(new CustomEvent(type, { detail: detail() }));
    });
  client.on("happened", (happened) => {
    for (const { event } of happened) dispatch("lab-event", () => event);
  });
  let revision: number | undefined;
  client.on("settings", (settings) => {
    if (!client.started) return;
    const changed = revision === undefined ? settings.canUndo : settings.revision !== revision;
    if (changed) dispatch("change", lab.state);
    revision = settings.revision;
  });
}

/** Takes in a change of the attributes. One of playback or theme alone keeps the run. */
function reopen({ client, theme }: Mounted, link: Link, before: Link): void {
  if (JSON.stringify(link) === JSON.stringify(before)) return;
  const onOpened = () => link.page.theme !== before.page.theme && theme.choose(link.page.theme);
  const changed = (key: "paused" | "time_scale", usual: string) =>
    link.page[key] === before.page[key] ? undefined : (link.page[key] ?? usual);
  const [paused, time_scale] = [changed("paused", "0"), changed("time_scale", "1")];
  const playback = { scene: "", values: {}, page: { paused, time_scale, theme: link.page.theme } };
  if (runOf(link) === runOf(before)) openLink(client, playback, { figure: link, onOpened });
  else openLink(client, link, { onOpened });
}

export class ContactLab extends HTMLElement {
  readonly #shadow = this.attachShadow({ mode: "open" });
  readonly #root = el("div", { class: "inline", role: "group" });
  /** It is of the set-up that the element first had, and goes with that. */
  #poster: HTMLSlotElement | undefined = el("slot");
  #mounted: Mounted | undefined;
  #link: Link | undefined;
  /** What the reader had made of it, from when it was last taken out of the page. */
  #left: { history: string; setup: Omit<Link, "page"> } | undefined;
  /** The attributes that links have replaced, as the author wrote them. */
  readonly #written = new Map<string, string | null>();
  readonly #hostLanguage = new MutationObserver(() => this.#update());
  /** Those who wait for `lab.ready`. They outlast a lab that is made anew before it has started. */
  readonly #waiting: ((ready: Promise<void>) => void)[] = [];
  /** One object for the element's whole life, though the lab inside may be made anew. */
  readonly lab: Lab;

  constructor() {
    super();
    const root = this.#root;
    this.#shadow.append(
      colourProbe(() => this.#mounted?.theme.refresh()),
      root,
    );
    // `observedAttributes` would need the name of every parameter.
    new MutationObserver(() => this.#update()).observe(this, { attributes: true });
    this.addEventListener(FOLLOW, (event) => {
      // If Python fails to start, the figure says why.
      this.#follow((event as CustomEvent).detail).catch(() => {});
    });
    root.addEventListener("slotchange", () =>
      root.classList.toggle("has-poster", this.childElementCount > 0),
    );
    // Documentation sites take letters, "/" and arrows for shortcuts of their own.
    root.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey) return;
      if (key.length === 1 || key.startsWith("Arrow")) event.stopPropagation();
    });
    const ready = () => this.#ready();
    const inner = () => {
      const lab = this.#update()?.lab;
      if (!lab) throw new Error(ABSENT);
      return lab;
    };
    this.lab = {
      get ready() {
        return ready();
      },
      state: () => inner().state(),
      send: (command) => this.#update()?.lab.send(command) ?? { ok: false, error: ABSENT },
      toScreen: (x, y) => inner().toScreen(x, y),
    };
  }

  connectedCallback(): void {
    this.#update();
  }

  /** An element that is only being moved is back by the next microtask, and keeps its run. */
  disconnectedCallback(): void {
    queueMicrotask(() => this.#update());
  }

  /** Asking for it starts the figure, in view or not. */
  #ready(): Promise<void> {
    const ready = new Promise<void>((resolve) => this.#waiting.push(resolve));
    ready.catch(() => {}); // the figure shows the reason, whether or not anyone waits
    this.#update();
    return ready;
  }

  /** Catches up with the attributes, and with being in the page or not. Gives the lab. */
  #update(): Mounted | undefined {
    if (!this.isConnected) return this.#unmount();
    this.#root.ariaLabel = this.title || "Contact Lab";
    const link = attributesAsLink(this);
    const before = this.#link ?? link;
    this.#link = link;
    const rerun = runOf(before) !== runOf(link);
    if (rerun) this.#dropPoster();
    // Until Python answers there is nothing to keep, and the new set-up needs its own preview.
    if (!sameLayout(before.page, link.page) || (rerun && !this.#mounted?.client.started)) {
      this.#unmount();
    }
    // Moving to another document empties the list of sheets.
    if (!this.#mounted || !this.#shadow.adoptedStyleSheets.length) this.#style(link);
    if (this.#mounted) reopen(this.#mounted, link, before);
    const mounted = this.#mounted ?? this.#mount(link, rerun);
    mounted.languages.follow(link.page.lang);
    if (this.#waiting.length) {
      const { ready } = mounted.client;
      const settle = () => {
        if (this.#mounted === mounted)
          for (const resolve of this.#waiting.splice(0)) resolve(ready);
      };
      void ready.then(settle, settle);
      mounted.start();
    }
    return mounted;
  }

  /** Applies the keys of a link in the text. */
  async #follow(keys: string): Promise<void> {
    let link: Link;
    try {
      link = readLink(keys);
    } catch (error) {
      return this.#update()?.client.report(refusal((error as WordedError).words));
    }
    const { page } = link;
    await this.#ready();
    // These come first, since they may make another lab.
    for (const key of LAYOUT_KEYS) {
      const value = page[key] ?? (isOn(page.reset) ? this.#written.get(key) : undefined);
      if (value === undefined) continue;
      if (!this.#written.has(key)) this.#written.set(key, this.getAttribute(key));
      value === null ? this.removeAttribute(key) : this.setAttribute(key, value);
    }
    const [mounted, figure] = [this.#update(), this.#link];
    const onOpened = () =>
      (page.theme || isOn(page.reset)) && mounted?.theme.choose(page.theme ?? figure?.page.theme);
    if (mounted) openLink(mounted.client, link, { figure, onOpened });
    mounted?.start();
  }

  #style({ page, values }: Link): void {
    const height = usualHeight(layoutOf(page), values.question ?? values.lesson);
    const own = newSheet(this.ownerDocument, `:host { min-height: ${height}px }`);
    this.#shadow.adoptedStyleSheets = [shadowSheet(this.ownerDocument), own];
  }

  #dropPoster(): void {
    this.#poster?.remove();
    this.#poster = undefined;
    this.#root.classList.remove("has-poster");
  }

  #mount(link: Link, rerun: boolean): Mounted {
    const left = this.#left;
    this.#left = undefined;
    this.#hostLanguage.observe(document, { subtree: true, attributeFilter: ["lang"] });
    this.#mounted = mount(this.#root, {
      link: left && !rerun ? { ...left.setup, page: link.page } : link,
      history: left?.history,
      placement: "inline",
      // A host that hands over the payloads itself, as a notebook does, has no folder of files.
      pageAddress: "contactLabPayload" in globalThis ? "" : siteAddress("index.html").href,
      poster: this.#poster,
      isAmongDark: () => hasLightText(this),
      hostLanguage: () => languageAround(this),
      attach: (mounted) => dispatchNews(this, mounted),
    });
    return this.#mounted;
  }

  #unmount(): undefined {
    const client = this.#mounted?.client;
    if (client?.started) {
      const [history, setup] = [client.ask({ type: "store" }), client.ask({ type: "link" })];
      if (history && setup) this.#left = { history, setup };
      if (client.channels.settings?.canUndo) this.#dropPoster();
    }
    this.#hostLanguage.disconnect();
    this.#mounted?.destroy();
    this.#mounted = undefined;
  }
}
