// Samples, events and the scene's plots as CSV, and the picture as PNG or SVG.

import { html } from "lit-html";
import { toPng } from "../draw/png";
import type { Language } from "../language/language";
import type { Workbench } from "../panels/panel";
import { download } from "../ui/files";
import { button } from "../ui/widgets";
import { csvSaver } from "./csv";

/** Gives the template. */
export function exportButtons(bench: Workbench) {
  const { client, stage, theme } = bench;
  const { format, save } = csvSaver(bench);
  const csv = (table: "samples" | "events") => () =>
    save(table, (decimalComma) => client.ask({ type: "csv", table, decimalComma }));
  const plotCsv = (plot: string) => () =>
    save(plot, (decimalComma) => client.ask({ type: "plot_csv", plot, decimalComma }));
  const picture = (format: "png" | "svg") => async () => {
    const { width, height } = stage.view;
    const size: [number, number] = [Math.round(width), Math.round(height)];
    const colours = theme.isDark ? "dark" : "light";
    const svg = client.ask({ type: "picture", theme: colours, size, energy: true });
    if (!svg) return;
    const file = format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
    if (file) download(bench, `${client.channels.scene?.name}.${format}`, file);
  };
  return ({ tr }: Language) => html`<div class="row">
    ${button(tr("Samples as CSV"), csv("samples"))}${button(tr("Events as CSV"), csv("events"))}
    ${client.channels.scene?.exportedPlots.map(([plot, label]) => button(label, plotCsv(plot)))}
    ${format()}
    ${button(tr("Picture as PNG"), picture("png"))}${button(tr("Picture as SVG"), picture("svg"))}
  </div>`;
}
