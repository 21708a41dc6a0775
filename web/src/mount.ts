// Builds one lab inside an element. A page can hold many, which share one Python.

import { RunHistories } from "./charts/history";
import { Stage } from "./draw/stage";
import { Client } from "./lab/client";
import { Languages } from "./lab/languages";
import { layoutOf } from "./lab/layout";
import { loop } from "./lab/loop";
import { openFirstLink } from "./lab/opening";
import { isDefault, previewOf, setupWords } from "./lab/preview";
import { type Lab, publicLab } from "./lab/public";
import { runningPython, sharedPython } from "./lab/shared-python";
import type { Workbench } from "./panels/panel";
import { type AssemblyOptions, assemble } from "./parts/assembly";
import { Notices } from "./parts/notices";
import { watchPrinting } from "./parts/printing";
import { buildStartup } from "./parts/startup";
import { el } from "./ui/dom";
import { TextStore } from "./ui/storage";
import { Theme } from "./ui/theme";

export interface MountOptions extends AssemblyOptions {
  /** An undo history that Python stored. The link opens on top of it. */
  history?: string;
  /** Where the full lab is, for the links that this one writes. Empty if it is nowhere. */
  pageAddress: string;
  /** Covers the picture until Python answers. */
  poster?: HTMLSlotElement;
  /** Whether the surroundings are dark. Without it, the system says. */
  isAmongDark?: () => boolean;
  /** The language of the page that holds the lab. */
  hostLanguage(): string | undefined;
  /** Called before there are any parts, or any language. */
  attach(mounted: Mounted): void;
}

export interface Mounted extends Workbench {
  /** The public interface. */
  lab: Lab;
  /** Resolves once the first language has loaded, and the parts are in the page. */
  built: Promise<void>;
  /** Start now. Otherwise a lab in another page waits until it is in view. */
  start(): void;
  /** Removes the lab, with its listeners and its share of Python's memory. */
  destroy(): void;
}

/**
 * `root` must be in the document, and under the rules of style.css. A lab's parts have fixed ids,
 * so each further lab needs a shadow root. Keys and files that reach `root` go to the lab.
 */
export function mount(root: HTMLElement, options: MountOptions): Mounted {
  const { link, placement, pageAddress, hostLanguage } = options;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const app = root.appendChild(el("div", { id: "app", class: "lab" }));
  signal.addEventListener("abort", () => app.remove());

  const client = new Client(signal);
  const theme = new Theme(app, signal, options.isAmongDark);
  theme.choose(link.page.theme);
  const notices = new Notices(client);
  const languages = new Languages({
    client,
    signal,
    // An embed has no menu, and does not follow one that was used in another page.
    storage: new TextStore(layoutOf(link.page).embedded ? undefined : "localStorage"),
    hostLanguage,
    draw,
  });
  const stage = new Stage(client, theme, signal);
  const histories = new RunHistories(client);
  const bench = { app, client, stage, histories, theme, notices, languages, pageAddress, signal };
  const startup = buildStartup(client);
  // Any language but English takes a moment to load. Until then there are no words at all.
  startup.describe("", options.poster);
  app.append(startup.standIn);

  let announceBuilt = (): void => {};
  function draw(): void {
    const isFirst = !app.lang;
    app.lang = client.language.code;
    if (isFirst) build();
    else notices.clear();
    if (client.started) client.exchange();
    else showPreview();
  }

  function build(): void {
    client.postFirst(() => {
      if (options.history) client.post({ type: "restore", text: options.history });
      openFirstLink(client, link);
    });
    // Before the parts listen, since they need the Python that it may connect.
    // A figure that has not been seen prints its poster, which is of its `until` if it has one.
    const hasPoster = () => options.poster?.assignedElements().length;
    watchPrinting(bench, () => runningPython && !hasPoster() && client.connect(runningPython));
    assemble(root, bench, startup, options);
    client.whenReady(() => notices.clearOnEdit());
    if (placement !== "window") watchSight();
    announceBuilt();
  }

  /** The reader may have gone on from the link to another scene. */
  function showPreview(): void {
    const scene = client.channels.scene?.name;
    const linked = previewOf(link, languages.previews);
    const other = scene && scene !== linked.scene?.name ? languages.previews[scene] : undefined;
    client.show(other ?? linked);
    if (other) return;
    const words = isDefault(link) ? "" : setupWords(linked, link, client.language);
    startup.describe(words, options.poster);
    app.classList.toggle("provisional", !isDefault(link));
  }
  client.onChange("view", () => {
    startup.describe("");
    app.classList.remove("provisional");
  });

  function start(): void {
    if (startup.state.stage !== "waiting") return;
    startup.state.stage = "loading";
    const running = sharedPython(() => (startup.state.stage = "loaded"));
    void client.start(running.finally(() => languages.settled()));
  }

  const setInView = loop.add(client, signal);
  function watchSight(): void {
    const sightings = new IntersectionObserver((entries) => {
      const inView = entries.at(-1)?.isIntersecting ?? false;
      setInView(inView);
      if (inView) start();
    });
    sightings.observe(app);
    signal.addEventListener("abort", () => sightings.disconnect());
  }

  const mounted: Mounted = {
    ...bench,
    lab: publicLab({ client, theme }, (x, y) => stage.toClient(x, y)),
    built: new Promise((resolve) => {
      announceBuilt = resolve;
    }),
    start,
    destroy: () => lifetime.abort(),
  };
  options.attach(mounted);
  languages.follow(link.page.lang);
  if (placement === "window") start();
  else setInView(false);
  return mounted;
}
