// The model checks: each runs the scene's own solver against a known result.

import { html, nothing } from "lit-html";
import type { CheckResult } from "../lab/protocol";
import { part } from "../lab/view";
import type { Language } from "../language/language";
import { el } from "../ui/dom";
import { withUnit } from "../ui/format";
import { button, scroller, table } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";

function findingRow([finding, error, passed]: CheckResult["findings"][0], language: Language) {
  const [label, measured, expected, unit, tolerance, relative] = finding;
  const { tr, exponential, significant } = language;
  const size = (value: number) => `${exponential(value, 2)}${relative || !unit ? "" : ` ${unit}`}`;
  return [
    withUnit(label, unit),
    error === null ? tr("not a number") : significant(measured, 8),
    significant(expected, 8),
    error === null ? "–" : size(error),
    relative ? tr("{tolerance} relative", { tolerance: size(tolerance) }) : size(tolerance),
    passed ? tr("✓ pass") : tr("✗ fail"),
  ];
}

export function checksPanel({ client }: Workbench): Panel {
  const run = (index: number) => client.post({ type: "check", index });

  function card([title, method]: [string, string], index: number) {
    const { tr, trc } = client.language;
    const { status = "idle", findings = [] } = client.channels.checks?.[index] ?? {};
    const verdicts = {
      idle: tr("Not run"),
      running: tr("Running…"),
      pass: tr("✓ Pass"),
      fail: tr("✗ Fail"),
    };
    const header = [
      tr("Quantity"),
      tr("Measured"),
      tr("Expected"),
      trc("deviation", "Error"),
      trc("deviation", "Allowed"),
      tr("Result"),
    ];
    const rows = findings.map((finding) => findingRow(finding, client.language));
    return html`
      <div class="card check">
        <div class="row">
          <h2>${title}</h2>
          <span class="verdict muted" role="status" data-status=${status}>${verdicts[status]}</span>
          <button type="button" aria-label=${tr("Run: {title}", { title })}
            @click=${() => run(index)}>${trc("verb", "Run")}</button>
        </div>
        <p class="muted">${method}</p>
        ${rows.length ? scroller(title, table(header, rows)) : nothing}
      </div>`;
  }

  const element = part(client, el("div"), ["scene", "checks"], ({ tr }) => {
    const checks = client.channels.scene?.checks ?? [];
    return html`
      <div class="row">
        ${button(tr("Run all"), () => checks.forEach((_, index) => void run(index)))}
        <span class="muted">${tr("Each check runs now, in this page, on the solver that moves the scene.")}</span>
      </div>
      <div class="cards wide">${checks.map(card)}</div>`;
  });
  return { element };
}
