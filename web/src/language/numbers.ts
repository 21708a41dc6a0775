// Numbers as a language writes them. These run in every frame, so they do without Intl, which is slow.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

export type Numbers = ReturnType<typeof numbersOf>;

/** `locale` is a BCP 47 tag. */
export function numbersOf(locale: string, decimalSign: string) {
  const local = (text: string) => (decimalSign === "." ? text : text.replace(".", decimalSign));
  const typeset = (text: string) => local(text.replace("-", "−"));

  function exponential(value: number, digits: number, trim = false): string {
    if (value === 0) return "0";
    const [mantissa = "", power = ""] = value.toExponential(digits - 1).split("e");
    const raised = power.replace(/[+\-\d]/g, (sign) =>
      sign === "+" ? "" : sign === "-" ? "⁻" : SUPERSCRIPTS.charAt(Number(sign)),
    );
    return `${typeset(trim ? mantissa.replace(/\.?0+$/, "") : mantissa)}×10${raised}`;
  }

  return {
    decimalSign,
    /** What a CSV export starts on. A semicolon goes with a decimal comma. */
    get csvSeparator() {
      // A spreadsheet follows the system, even where the lab does not have the system's language.
      return decimalSign === "," || (1.5).toLocaleString().includes(",") ? ";" : ",";
    },
    /** Every digit, in a form that can be typed back. */
    plain: (value: number) => local(String(value)),
    /** Exactly so many decimals, however large or small the number. */
    decimals: (value: number, decimals: number) => typeset(value.toFixed(decimals)),
    /** As `decimals`, but as a power of ten where that would be very long or show only zeros. */
    fixed(value: number, decimals: number) {
      const size = Math.abs(value);
      if (size >= 1e6 || (size > 0 && size < 0.5 * 10 ** -decimals)) return exponential(value, 2);
      return typeset(value.toFixed(decimals));
    },
    significant(value: number, digits = 5) {
      const size = Math.abs(value);
      if (size >= 1e7 || size < 1e-4) return exponential(value, digits, true);
      return typeset(String(Number(value.toPrecision(digits))));
    },
    exponential,
    /** A whole number, with its thousands set apart. */
    grouped: (value: number) => value.toLocaleString(locale),
    /** A typed number, with either decimal sign. Undefined if it is none, or if it is ambiguous. */
    parseNumber(typed: string) {
      const text = typed.trim().replaceAll("−", "-");
      const isAmbiguous = MAYBE_THOUSANDS.test(text) && !text.includes(decimalSign);
      const value = Number(text.replace(",", "."));
      return DECIMAL.test(text) && !isAmbiguous && Number.isFinite(value) ? value : undefined;
    },
  };
}
