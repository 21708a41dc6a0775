// The menu of languages: the browser's own, lying unseen over the present language's code.

import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Workbench } from "../panels/panel";
import { valueFrom } from "../ui/widgets";

export function languageMenu({ client, languages }: Workbench): TemplateResult {
  const { code, tr } = client.language;
  const options = Object.entries(languages.names).map(
    ([value, name]) =>
      html`<option value=${value} lang=${value} translate="no" .selected=${live(value === code)}>${name}</option>`,
  );
  const choose = (event: Event) => {
    event.stopPropagation();
    const chosen = valueFrom(event);
    (event.target as HTMLSelectElement).value = code; // the next language may fail to load
    languages.choose(chosen);
  };
  return html`
    <div class="language-menu" ?hidden=${options.length < 2}>
      <span aria-hidden="true" translate="no">${code.split("-")[0]}</span>
      <select id="language" title=${tr("Language")} aria-label=${tr("Language")} @change=${choose}>${options}</select>
    </div>`;
}
