// The lab inside one <contact-lab> element, kept in step with the element's attributes.

import { refusal } from "../lab/client";
import { layoutOf, sameLayout, usualHeight } from "../lab/layout";
import { isOn, type Link, linkOf, readLink } from "../lab/link";
import { openLink } from "../lab/opening";
import { languageAround } from "../language/choice";
import type { WordedError } from "../language/reasons";
import { type Mounted, mount } from "../mount";
import { siteAddress } from "../runtime/site";
import { el } from "../ui/dom";
import { colourProbe, hasLightText, newSheet, shadowSheet } from "./styling";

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

/** A promise that is later told which other one to follow. */
function pending(): { promise: Promise<void>; follow(other: Promise<void>): void } {
  let follow = (_other: Promise<void>) => {};
  const promise = new Promise<void>((resolve) => {
    follow = resolve;
  });
  promise.catch(() => {}); // the figure shows the reason, whether or not anyone waits
  return { promise, follow };
}

export class LiveFigure {
  private readonly root = el("div", { class: "inline", role: "group" });
  private readonly shadow: ShadowRoot;
  private mounted: Mounted | undefined;
  private link: Link | undefined;
  /** What the reader had made of it, from when it was last taken out of the page. */
  private left: { history: string; setup: Omit<Link, "page"> } | undefined;
  /** The poster is of the set-up that the element first had. */
  private posterIsTrue = true;
  /** The attributes that links have replaced, as the author wrote them. */
  private readonly written = new Map<string, string | null>();
  private readonly poster = el("slot");
  private readonly hostLanguage = new MutationObserver(() => this.update());
  private wanted = false;
  private readiness = pending();

  constructor(private readonly element: HTMLElement) {
    this.shadow = element.attachShadow({ mode: "open" });
    this.shadow.append(
      colourProbe(() => this.mounted?.theme.refresh()),
      this.root,
    );
    this.poster.addEventListener("slotchange", () =>
      this.root.classList.toggle("has-poster", this.poster.assignedElements().length > 0),
    );
    // Documentation sites take letters, "/" and arrows for shortcuts of their own.
    this.root.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey) return;
      if (key.length === 1 || key.startsWith("Arrow")) event.stopPropagation();
    });
  }

  /** Asking for it starts the figure, in view or not. */
  get ready(): Promise<void> {
    this.wanted = true;
    this.update();
    return this.readiness.promise;
  }

  /** The lab, with any change of the attributes taken in. */
  get present(): Mounted | undefined {
    this.update();
    return this.mounted;
  }

  /** Catch up with the element's attributes, and with its being in the page or not. */
  update(): void {
    if (!this.element.isConnected) {
      this.unmount();
      return;
    }
    this.root.setAttribute("aria-label", this.element.title || "Contact Lab");
    const [before, link] = [this.link, attributesAsLink(this.element)];
    this.link = link;
    const rerun = before !== undefined && runOf(before) !== runOf(link);
    if (rerun) this.dropPoster();
    // Until Python answers there is nothing to keep, and the new set-up needs its own preview.
    if (
      before &&
      (!sameLayout(before.page, link.page) || (rerun && !this.mounted?.client.started))
    ) {
      this.unmount();
    }
    // Moving to another document empties the list of sheets.
    if (!this.mounted || !this.shadow.adoptedStyleSheets.length) this.style(link);
    if (!this.mounted) this.mount(link, rerun);
    else if (before && JSON.stringify(before) !== JSON.stringify(link)) this.reopen(link, before);
    this.mounted?.languages.follow(link.page.lang);
    if (this.wanted) this.mounted?.start();
  }

  /** Apply the keys of a link on top of what the figure shows. */
  follow(keys: string): void {
    const mounted = this.present;
    if (!mounted) return;
    let link: Link;
    try {
      link = readLink(keys);
    } catch (error) {
      mounted.client.report(refusal((error as WordedError).words));
      return;
    }
    const { theme, reset } = link.page;
    mounted.start();
    mounted.client.whenReady(() => {
      this.layOut(link.page); // first, since it may make another lab
      const [shown, figure] = [this.present, this.link];
      const onOpened = () =>
        (theme || isOn(reset)) && shown?.theme.choose(theme ?? figure?.page.theme);
      if (shown) openLink(shown.client, link, { figure, onOpened });
      shown?.start();
    });
  }

  private layOut(page: Link["page"]): void {
    const { element, written } = this;
    for (const key of LAYOUT_KEYS) {
      const value = page[key] ?? (isOn(page.reset) ? written.get(key) : undefined);
      if (value === undefined) continue;
      if (!written.has(key)) written.set(key, element.getAttribute(key));
      value === null ? element.removeAttribute(key) : element.setAttribute(key, value);
    }
  }

  private style({ page, values }: Link): void {
    const owner = this.element.ownerDocument;
    const height = usualHeight(layoutOf(page), values.question ?? values.lesson);
    const own = newSheet(owner, `:host { min-height: ${height}px }`);
    this.shadow.adoptedStyleSheets = [shadowSheet(owner), own];
  }

  private dropPoster(): void {
    this.posterIsTrue = false;
    this.poster.remove();
  }

  private reopen(link: Link, before: Link): void {
    const { client, theme } = this.mounted as Mounted;
    const onOpened = () => link.page.theme !== before.page.theme && theme.choose(link.page.theme);
    if (runOf(link) !== runOf(before)) {
      openLink(client, link, { onOpened });
      return;
    }
    const changed = (key: "paused" | "time_scale", usual: string) =>
      link.page[key] === before.page[key] ? undefined : (link.page[key] ?? usual);
    const [paused, time_scale] = [changed("paused", "0"), changed("time_scale", "1")];
    const page = { paused, time_scale, theme: link.page.theme };
    openLink(client, { scene: "", values: {}, page }, { figure: link, onOpened });
  }

  private mount(link: Link, rerun: boolean): void {
    const { element, left } = this;
    const mounted = mount(this.root, {
      link: left && !rerun ? { ...left.setup, page: link.page } : link,
      history: left?.history,
      placement: "inline",
      // A host that hands over the payloads itself, as a notebook does, has no folder of files.
      pageAddress: "contactLabPayload" in globalThis ? "" : siteAddress("index.html").href,
      poster: this.posterIsTrue ? this.poster : undefined,
      isAmongDark: () => hasLightText(element),
      hostLanguage: () => languageAround(element),
      attach: (mounted) => dispatchNews(element, mounted),
    });
    this.mounted = mounted;
    this.left = undefined;
    const { client } = mounted;
    const settle = () => this.mounted === mounted && this.readiness.follow(client.ready);
    void client.ready.then(settle, settle);
    this.hostLanguage.observe(document, { subtree: true, attributeFilter: ["lang"] });
  }

  private unmount(): void {
    const { mounted } = this;
    if (!mounted) return;
    const { client } = mounted;
    if (client.started) {
      const [history, setup] = [client.ask({ type: "store" }), client.ask({ type: "link" })];
      if (history && setup) this.left = { history, setup };
      if (client.channels.settings?.canUndo) this.dropPoster();
      this.readiness = pending();
    }
    this.hostLanguage.disconnect();
    mounted.destroy();
    this.mounted = undefined;
  }
}
