// The table and the graph of trials, for the printed sheet.

import { html, type TemplateResult } from "lit-html";
import type { Client } from "../lab/client";
import { table } from "../ui/widgets";
import { describeFit, drawGraph, pointsOf } from "./graph";
import { cellTexts } from "./table";

const [WIDTH, HEIGHT, EM] = [640, 280, 13];

/** Has Python send every row, until `signal` aborts. The panel need not have been opened. */
export async function startTrials(client: Client, signal?: AbortSignal): Promise<void> {
  await client.loadTools();
  if (signal?.aborted) return;
  client.ask({ type: "trials.paper", on: true });
  signal?.addEventListener("abort", () => client.post({ type: "trials.paper", on: false }));
}

/** Undefined if this scene and lesson have no trials. */
export function trialsOnPaper({ language, channels }: Client): TemplateResult | undefined {
  const { paper, graph } = channels.trials ?? {};
  if (!paper) return undefined;
  const { tr } = language;
  const headings = [tr("Trial"), ...paper.headings];
  const rows = cellTexts(language, paper.rows).map((texts, index) => [index + 1, ...texts]);
  return html`<div class="wide" tabindex="0" role="group" aria-label=${tr("Trials")}
      .style=${`--columns: ${headings.length}`}>${table(headings, rows)}</div>
    ${
      graph && pointsOf(graph).length
        ? html`<figure class="sheet-graph row">
            ${drawGraph(language, graph, WIDTH, HEIGHT, EM)}${describeFit(language, graph)}
          </figure>`
        : ""
    }`;
}
