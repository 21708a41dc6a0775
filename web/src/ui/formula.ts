import { guard } from "lit-html/directives/guard.js";
import type * as Equations from "../lazy/equations";
import { importBundle } from "../runtime/payloads";
import { el } from "./dom";

/** TeX as MathML, for a template. The typesetter is loaded for the first one. */
export function formula(tex: string): unknown {
  return guard([tex], () => {
    const place = el("div");
    void importBundle<typeof Equations>("equations").then(({ typeset }) => typeset(tex, place));
    return place;
  });
}
