// Finished plots and tables from Python, and the ledger, as cards.

import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Figure, Ledger, PlotFigure, TableFigure } from "../lab/protocol";
import type { Language } from "../language/language";
import type { Workbench } from "../panels/panel";
import { row } from "../ui/readouts";
import { scroller, table } from "../ui/widgets";
import { plot } from "./plot";

const card = (title: string, content: unknown) =>
  html`<figure class="card"><figcaption>${title}</figcaption>${content}</figure>`;

const tableCard = ({ title, header, rows }: TableFigure) =>
  card(title, scroller(title, table(header, rows)));

function plotCard(bench: Workbench, figure: PlotFigure) {
  const traces = figure.series.map((each) => ({ ...each, x: each.x ?? figure.x }));
  return plot(bench, { ...figure, traces, subject: figure });
}

export function figureCards(bench: Workbench, figures: Figure[] | undefined) {
  return guard([figures], () =>
    figures?.map((each) => (each.kind === "plot" ? plotCard(bench, each) : tableCard(each))),
  );
}

export function ledgerCard(ledger: Ledger, { tr, exponential, significant }: Language) {
  const sizes = ledger.bars.map(([, joules]) => Math.abs(joules));
  const full = Math.max(Math.abs(ledger.supplied), ...sizes);
  const bar = ([label, joules]: [string, number]) =>
    row(label, `${significant(joules, 4)} J`, Math.abs(joules) / (full || 1));
  const joules = exponential(ledger.error, 2);
  const share = full && ledger.error ? exponential(Math.abs(ledger.error) / full, 2) : "";
  const error = share
    ? tr("Ledger error: {joules} J ({share} of the energy)", { joules, share })
    : tr("Ledger error: {joules} J", { joules });
  const content = html`<dl class="bars">${ledger.bars.map(bar)}</dl>
    <p class="ledger-error">${error}</p>
    <p class="muted">${tr("Total − hand work − starting energy.")}</p>`;
  return card(tr("Energy ledger"), content);
}
