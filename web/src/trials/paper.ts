// The table and the graph of trials, for the printed sheet.

import { html } from "lit-html";
import type { Client } from "../lab/client";
import { parseSvg } from "../ui/dom";
import { table } from "../ui/widgets";
import { describeFit } from "./graph";
import { cellTexts } from "./table";

/** Has Python draw the graph for paper, until `signal` aborts. The panel need not have been opened. */
export async function startTrials(client: Client, signal?: AbortSignal): Promise<void> {
  await client.loadTools();
  if (signal?.aborted) return;
  const command = { type: "trials.resize", place: "sheet" } as const;
  client.ask({ ...command, size: [42, 19] });
  signal?.addEventListener("abort", () => client.post({ ...command, size: null }));
}

/** Undefined if this scene and lesson have no trials. */
export function trialsOnPaper({ language, channels: { trials } }: Client) {
  if (!trials?.ids.length) return undefined;
  const { tr } = language;
  const { ids, graph } = trials;
  const columns = trials.columns.filter(({ cells }) => cells.length);
  const headings = [tr("Trial"), ...columns.map(({ heading }) => heading)];
  const texts = columns.map(({ cells }) => cellTexts(language, cells));
  const rows = ids.map((_, row) => [row + 1, ...texts.map((each) => each[row])]);
  return html`<div class="wide" tabindex="0" role="group" aria-label=${tr("Trials")}
      .style=${`--columns: ${headings.length}`}>${table(headings, rows)}</div>
    ${graph?.pictures.sheet && html`<figure class="sheet-graph row">${parseSvg(graph.pictures.sheet)}${describeFit(graph)}</figure>`}`;
}
