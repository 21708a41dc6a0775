// Under a POSIX locale some browsers give a language such as "C", which Intl refuses. uPlot hands
// it to Intl as it loads, and that would stop the whole shell. The build runs this file first.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
