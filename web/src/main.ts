// The full page and the iframe: one lab, with the address, the storage and the parent's messages.

import { storeBook } from "./book/storing";
import { layoutOf } from "./lab/layout";
import { readLink } from "./lab/link";
import { languageOfFrame } from "./language/choice";
import { type Mounted, mount } from "./mount";
import { addressLink, followAddress, isReturning, resumeTab } from "./page/address";
import { listenToParent } from "./page/messages";

const history = resumeTab();
const addressed = addressLink();
const link = "error" in addressed ? readLink("") : addressed;

function attach(mounted: Mounted): void {
  const { client, theme } = mounted;
  const page = document.documentElement;
  if (!layoutOf(link.page).embedded) storeBook(client, isReturning());
  followAddress(mounted, link);
  listenToParent(mounted, layoutOf(link.page));
  const themePage = () => {
    page.dataset.theme = theme.isDark ? "dark" : "light";
  };
  theme.onChange(themePage);
  themePage();
  client.on("scene", () => {
    page.lang = client.language.code;
  });
  void mounted.built.then(() => performance.mark("first-picture"));
}

const { lab, client, languages } = mount(document.body, {
  link,
  history,
  placement: window.parent === window ? "window" : "frame",
  pageAddress: location.href.split("#")[0] as string,
  licences: () => document.querySelector<HTMLTemplateElement>("#licences")?.content.cloneNode(true),
  hostLanguage: languageOfFrame,
  attach,
});
if ("error" in addressed) void languages.settled().then(() => client.report(addressed));

// The client is for this project's own tests and benchmarks.
Object.assign(window, { lab, [Symbol.for("contact-lab.client")]: client });
