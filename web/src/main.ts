// Puts the page together, shows the scene's stored first frame, and starts Python behind it.

import { Recordings } from "./charts/history";
import { buildSidebar } from "./controls/sidebar";
import { Stage } from "./draw/stage";
import { listenToKeys } from "./input/keyboard";
import { listenToPointers } from "./input/pointer";
import { addressLink, followAddress } from "./lab/address";
import { Lab } from "./lab/lab";
import { isOn, namesIn, readLink } from "./lab/link";
import { Loop } from "./lab/loop";
import type { Reply } from "./lab/protocol";
import { exposeLab, listenToParent } from "./lab/public";
import { chartsPanel } from "./panels/charts";
import { buildDrawer } from "./panels/drawer";
import { startPython } from "./runtime/python";
import { startAnnouncer } from "./ui/announcer";
import { byId } from "./ui/dom";
import { buildHud } from "./ui/hud";
import { buildMasthead, ownPageLink } from "./ui/masthead";
import { clearNotice, reportFailure, showProgress, showStartFailure } from "./ui/notices";
import { soundButton } from "./ui/sound";
import { setTheme } from "./ui/theme";
import { buildTransport } from "./ui/transport";

/** Kept when the page is first on screen. A frame that scrolls out of view stops its loop. */
function firstSight(loop: Loop): Promise<void> {
  if (window.parent === window) return Promise.resolve();
  return new Promise((resolve) => {
    new IntersectionObserver((entries) => {
      const inView = entries.at(-1)?.isIntersecting ?? false;
      loop.setInView(inView);
      if (inView) resolve();
    }).observe(byId("app"));
  });
}

const lab = new Lab();
lab.report = (failure) => reportFailure(lab, failure);
const link = addressLink(lab) ?? readLink("");
const embedded = isOn(link.page.embed);
setTheme(link.page.theme);
document.body.classList.toggle("embed", embedded);
byId("app").hidden = false;
followAddress(lab, link);

const previews: Record<string, Reply> = JSON.parse(byId("previews").textContent ?? "");
const stage = new Stage(byId("canvas"), lab);
const bench = { lab, stage, recordings: new Recordings(lab) };
buildHud(lab);
buildTransport(lab, soundButton(lab), ...(embedded ? [ownPageLink(lab)] : []));
buildSidebar(lab, embedded ? (namesIn(link.page.controls) ?? "featured") : undefined);
byId("actions").hidden = embedded && namesIn(link.page.controls)?.length === 0;
if (!embedded) {
  buildMasthead(lab, stage, previews);
  buildDrawer(bench);
} else if (namesIn(link.page.charts)?.length) {
  const charts = chartsPanel(bench, namesIn(link.page.charts));
  byId("drawer").append(charts.element);
  charts.setOpen?.(true);
}
listenToPointers(lab, stage);
listenToKeys(lab, stage, startAnnouncer(lab));
exposeLab(lab, (x, y) => stage.toClient(x, y));
listenToParent(lab);

const preview = Object.hasOwn(previews, link.scene) ? link.scene : Object.keys(previews)[0];
lab.show(previews[preview as string] as Reply);
// The stored frame is of the defaults, which a link may have changed.
document.body.classList.toggle("provisional", Object.keys(link.values).length > 0);
performance.mark("first-picture");

void lab.start(firstSight(new Loop(lab)).then(() => startPython(showProgress)));
// Once something has worked, the message about what did not is out of date.
void lab.ready
  .then(() => lab.onChange("settings", clearNotice), showStartFailure)
  .finally(() => {
    byId("loading").hidden = true;
    document.body.classList.remove("provisional");
  });
