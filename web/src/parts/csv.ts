// Saving a table as CSV, in the format that a menu chooses.

import type { Workbench } from "../panels/panel";
import { download } from "../ui/files";
import { select } from "../ui/widgets";

/** `format` gives the menu's template. */
export function csvSaver(bench: Workbench) {
  const { client } = bench;
  let chosen: string | undefined;
  const decimals = () => chosen ?? (client.language.csvSeparator === ";" ? "comma" : "point");
  const format = () => {
    const { tr } = client.language;
    const formats = [
      ["point", tr("Comma, decimal point")],
      ["comma", tr("Semicolon, decimal comma")],
    ] as const;
    return select(formats, decimals(), (value) => (chosen = value), tr("CSV format"));
  };

  function save(name: string, write: (decimalComma: boolean) => string | undefined): void {
    const text = write(decimals() === "comma");
    if (!text) return;
    // Spreadsheets take a file for UTF-8 only if it has this mark, which plain ASCII can do without.
    const mark = /[^ -~\n]/.test(text) ? "\uFEFF" : "";
    const content = new Blob([mark, text], { type: "text/csv" });
    download(bench, `${client.channels.scene?.name}-${name}.csv`, content);
  }
  return { format, save };
}
