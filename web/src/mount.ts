// Builds one lab inside an element. A page can hold many, which share one Python.

import { RunHistories } from "./charts/history";
import { Stage } from "./draw/stage";
import { Client } from "./lab/client";
import { Languages } from "./lab/languages";
import { layoutOf } from "./lab/layout";
import { openFirstLink } from "./lab/opening";
import { isDefault, previewOf, setupWords } from "./lab/preview";
import { type Lab, publicLab } from "./lab/public";
import type { SharedPython } from "./lab/shared-python";
import type { Pack } from "./language/packs";
import type { Workbench } from "./panels/panel";
import { type AssemblyOptions, assemble } from "./parts/assembly";
import { Notices } from "./parts/notices";
import { watchPrinting } from "./parts/printing";
import { Startup } from "./parts/startup";
import type { Progress } from "./runtime/python";
import { Arrangement } from "./ui/arrangement";
import { el } from "./ui/dom";
import { TextStore } from "./ui/storage";
import { Theme } from "./ui/theme";

export interface MountOptions extends AssemblyOptions {
  /** An undo history that Python stored. The link opens on top of it. */
  history?: string;
  /** Where the full lab is, for the links that this one writes. Empty if it is nowhere. */
  pageAddress: string;
  /** Covers the picture until Python answers. */
  poster?: HTMLElement;
  /** Without it, nothing outlasts the page. */
  storage?: TextStore;
  /** Whether the surroundings are dark. Without it, the system says. */
  isAmongDark?: () => boolean;
  /** The language of the page that holds the lab. */
  hostLanguage(): string | undefined;
  /** Called before there are any parts. What listens from here goes on through every language. */
  attach(mounted: Mounted): void;
}

/** What a lab keeps for its whole life. Its parts are made anew for each language. */
export interface Mounted extends Pick<Workbench, "client" | "theme" | "notices" | "languages"> {
  /** The public interface. */
  lab: Lab;
  /** Hear of each new set of parts. */
  onBuilt(listener: (bench: Workbench) => void): void;
  /** Start now. Otherwise a lab in another page waits until it is in view. */
  start(): void;
  /** Removes the lab, with its listeners and its share of Python's memory. */
  destroy(): void;
}

const newApp = () => el("div", { id: "app", class: "lab" });

/**
 * `root` must be in the document, and under the rules of style.css. A lab's parts have fixed ids,
 * so each further lab needs a shadow root. Keys and files that reach `root` go to the lab.
 */
export function mount(root: HTMLElement, python: SharedPython, options: MountOptions): Mounted {
  const { link, placement, pageAddress, hostLanguage, storage = new TextStore() } = options;
  const lifetime = new AbortController();
  // Any language but English takes a moment to load. Until then there are no words at all.
  let app = root.appendChild(newApp());
  if (options.poster) app.append(el("div", { class: "stand-in" }, options.poster));
  let parts:
    | { stage: Stage; startup: Startup; arrangement: Arrangement; life: AbortController }
    | undefined;
  lifetime.signal.addEventListener("abort", () => {
    parts?.life.abort();
    app.remove();
  });

  const client = new Client(lifetime.signal);
  const theme = new Theme(app, lifetime.signal, options.isAmongDark);
  theme.choose(link.page.theme);
  const notices = new Notices(client);
  const languages = new Languages({
    client,
    signal: lifetime.signal,
    // An embed has no menu, and does not follow one that was used in another page.
    storage: layoutOf(link.page).embedded ? new TextStore() : storage,
    hostLanguage,
    build,
  });
  const lasting = { client, theme, notices, languages, storage, pageAddress, carried: new Map() };
  const builtListeners: ((bench: Workbench) => void)[] = [];

  function build({ language, previews }: Pack): void {
    const arrange = parts?.arrangement.capture();
    const scene = client.channels.scene?.name;
    parts?.life.abort();
    const life = new AbortController();
    const { signal } = life;
    const old = app;
    app = newApp();
    app.lang = language.code;
    old.replaceWith(app);
    client.beginParts(language, signal);
    theme.beginParts(app, signal);
    if (parts) {
      notices.clear();
      client.post({ type: "watch", on: false }, { merge: "watch" });
    } else {
      client.postFirst(open);
    }

    const stage = new Stage(client, theme, signal);
    const bench = { ...lasting, app, signal, stage, histories: new RunHistories(client) };
    const startup = new Startup(client);
    parts = { stage, startup, life, arrangement: new Arrangement(app) };
    assemble(root, bench, startup, options);
    if (client.started) {
      startup.standIn.remove();
      client.exchange(undefined);
    } else {
      showPreview(startup, previews, scene);
    }
    showProgress();
    void client.ready
      .then(
        () => signal.aborted || notices.clearOnEdit(),
        (reason) => startup.fail(reason),
      )
      .finally(() => startup.end());
    watchPrinting(bench, () => python.running && client.connect(python.running));
    if (placement !== "window") watchSight(signal);
    for (const listener of builtListeners) listener(bench);
    arrange?.(app);
  }

  function open(): void {
    if (options.history) client.post({ type: "restore", text: options.history });
    openFirstLink(client, link);
  }

  /** The reader may have gone on from the link to another `scene`. */
  function showPreview(startup: Startup, previews: Pack["previews"], scene?: string): void {
    const linked = previewOf(link, previews);
    const other = scene && scene !== linked.scene?.name ? previews[scene] : undefined;
    client.show(other ?? linked);
    const words = isDefault(link) ? "" : setupWords(linked, link, client.language);
    if (!other) startup.describe(words, options.poster);
    app.classList.toggle("provisional", !other && !isDefault(link));
    client.onChange("view", () => {
      startup.standIn.remove();
      app.classList.remove("provisional");
    });
  }

  let starting = false;
  let progress: Parameters<Progress> | undefined;
  function showProgress(): void {
    if (!starting || client.started) return;
    parts?.startup.begin();
    if (progress) parts?.startup.advance(...progress);
  }
  function start(): void {
    if (starting) return;
    starting = true;
    showProgress();
    const running = python.start((...latest) => {
      progress = latest;
      showProgress();
    });
    void client.start(running.finally(() => languages.settled()));
  }

  const setInView = python.loop.add(client, lifetime.signal);
  function watchSight(signal: AbortSignal): void {
    const sightings = new IntersectionObserver((entries) => {
      const inView = entries.at(-1)?.isIntersecting ?? false;
      setInView(inView);
      if (inView) start();
    });
    sightings.observe(app);
    signal.addEventListener("abort", () => sightings.disconnect());
  }

  const mounted: Mounted = {
    ...lasting,
    lab: publicLab({ client, theme }, (x, y) => parts?.stage.toClient(x, y) ?? { x, y }),
    onBuilt: (listener) => builtListeners.push(listener),
    start,
    destroy: () => lifetime.abort(),
  };
  options.attach(mounted);
  languages.follow(link.page.lang);
  if (placement === "window") start();
  else setInView(false);
  return mounted;
}
