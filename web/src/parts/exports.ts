// Samples, events and the scene's plots as CSV, and the picture as PNG or SVG.

import { toPng } from "../draw/png";
import type { Workbench } from "../panels/panel";
import { button, el } from "../ui/dom";
import { download } from "../ui/files";
import { csvSaver } from "./csv";

export function exportButtons(bench: Workbench): HTMLElement {
  const { client, stage, theme } = bench;
  const { tr } = client.language;
  const named = (ending: string) => `${client.channels.scene?.name}${ending}`;
  const { format, save } = csvSaver(bench);
  const csv = (table: "samples" | "events") => () =>
    save(table, (decimalComma) => client.ask({ type: "csv", table, decimalComma }));

  const plotButtons = el("span", { style: "display: contents" });
  client.on("scene", ({ exportedPlots }) => {
    const buttons = exportedPlots.map(([plot, label]) =>
      button(label, () =>
        save(plot, (decimalComma) => client.ask({ type: "plot_csv", plot, decimalComma })),
      ),
    );
    plotButtons.replaceChildren(...buttons);
  });
  const picture = (format: "png" | "svg") => async () => {
    const { width, height } = stage.view;
    const size: [number, number] = [Math.round(width), Math.round(height)];
    const colours = theme.isDark ? "dark" : "light";
    const svg = client.ask({ type: "picture", theme: colours, size, energy: true });
    if (!svg) return;
    const file = format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
    if (file) download(bench, named(`.${format}`), file);
  };
  return el(
    "div",
    { class: "row" },
    button(tr("Samples as CSV"), csv("samples")),
    button(tr("Events as CSV"), csv("events")),
    plotButtons,
    format,
    button(tr("Picture as PNG"), picture("png")),
    button(tr("Picture as SVG"), picture("svg")),
  );
}
