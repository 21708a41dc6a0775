// Messages to and from the page that holds the lab in an iframe.

import { type Layout, sceneHeight } from "../lab/layout";
import { isPublicCommand, sendPublic } from "../lab/public";
import type { Mounted } from "../mount";
import type { Workbench } from "../panels/panel";

/** The height is that of the parts which do not stretch, so it never depends on the frame's own. */
function watchHeight(
  { app, signal }: Workbench,
  layout: Layout,
  tell: (height: number) => void,
): void {
  const parts = [...app.querySelectorAll("#question, #sidebar, #drawer")];
  let told = 0;
  const measure = () => {
    const heights = parts.map((part) => part.getBoundingClientRect().height);
    const height = Math.ceil(heights.reduce((sum, each) => sum + each, sceneHeight(layout)));
    if (height !== told) tell(height);
    told = height;
  };
  const resizes = new ResizeObserver(measure);
  for (const part of parts) resizes.observe(part);
  signal.addEventListener("abort", () => resizes.disconnect());
  measure(); // a frame that is out of view may get no word of sizes
}

export function listenToParent(mounted: Mounted, layout: Layout): void {
  const { client } = mounted;
  if (window.parent === window) return;
  // The parent may be a file or a sandbox, with no origin to name; it alone gets the message.
  const tell = (message: object) => parent.postMessage({ source: "contact-lab", ...message }, "*");
  let subscribed = false;
  let latestHeight = 0;
  const tellHeight = (height: number) => {
    latestHeight = height;
    tell({ type: "height", height });
  };
  if (layout.embedded) void mounted.built.then(() => watchHeight(mounted, layout, tellHeight));

  const reply = (message: Record<string, unknown>) => {
    const { type, id } = message;
    if (type === "events") subscribed = message.on !== false;
    const sent =
      type === "state" || type === "events" ? { value: null } : sendPublic(mounted, message);
    const result = "error" in sent ? sent : client.call({ type: "state" });
    if ("error" in result) tell({ type: "error", id, message: result.error });
    else tell({ type: "state", id, state: result.value });
  };

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data?.type !== "string") return;
    // Host pages post all sorts of things to their frames. Only a numbered request is told off.
    const known = isPublicCommand(data.type) || ["state", "events"].includes(data.type);
    if (!known && data.id === undefined) return;
    client.ready.then(
      () => reply(data),
      (reason) => tell({ type: "error", id: data.id, message: (reason as Error).message }),
    );
  });
  client.on("happened", (happened) => {
    if (!subscribed) return;
    const scene = client.channels.scene?.name;
    for (const { event } of happened) tell({ type: "event", scene, event });
  });
  client.ready.then(
    () => {
      if (latestHeight) tellHeight(latestHeight); // the host may have begun to listen since
      tell({ type: "ready" });
    },
    (reason) => tell({ type: "error", message: (reason as Error).message }),
  );
}
