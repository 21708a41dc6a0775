// The lesson's measurements, for the printed sheet.

import { html, type TemplateResult } from "lit-html";
import type { Client } from "../lab/client";
import type { DataReport, Options } from "../lab/protocol";
import { analyse } from "../recordings/asking";
import { parseSvg } from "../ui/dom";
import { table } from "../ui/widgets";

/** Has Python fit them and send the results, until `signal` aborts. The panel need not be open. */
export async function startMeasurements(client: Client, signal?: AbortSignal): Promise<void> {
  await client.loadNumpy();
  if (signal?.aborted) return;
  client.ask({ type: "data.paper", on: true });
  signal?.addEventListener("abort", () => client.post({ type: "data.paper", on: false }));
  let analysing: Promise<unknown> | undefined;
  const follow = () => {
    if (client.channels.data?.pending)
      analysing ??= analyse(client).then(() => (analysing = undefined));
  };
  client.onFrame(follow, signal);
  follow();
  await analysing;
}

export function findingsList(findings: Options, notes: string[]) {
  return html`<dl>${findings.map(([label, text]) => html`<div><dt>${label}</dt><dd>${text}</dd></div>`)}</dl>
    <ul class="muted">${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
}

/** Undefined if this lesson has none; outside a lesson, if none were made outside any. */
export function measurementsOnPaper({ channels }: Client): TemplateResult | undefined {
  const report = ([title, notes, findings, plot, [header, ...rows]]: DataReport) =>
    html`<section class="sheet-measurement"><h5>${title}</h5>
      <figure class="sheet-graph row">${plot && parseSvg(plot)}<div>${findingsList(findings, notes)}</div></figure>
      ${header && table(header, rows)}
    </section>`;
  return channels.dataReports?.length ? html`${channels.dataReports.map(report)}` : undefined;
}
