// A host's content security policy makes the start fail in ways that name no cause, or never end.

import { WordedError } from "../language/reasons";
import { siteAddress } from "./site";

/** A violation is reported in a task of its own, soon after the failure that it causes. */
const REPORT_DELAY_MS = 100;

/** The source that the policy lacks, if the violation is one that stops the lab. */
function lackedSource({ blockedURI, effectiveDirective }: SecurityPolicyViolationEvent) {
  if (!/^(script|connect)-src/.test(effectiveDirective)) return undefined;
  if (blockedURI === "wasm-eval") return "'wasm-unsafe-eval'";
  if (blockedURI.startsWith("blob")) return "blob:";
  const folder = siteAddress("./");
  if (!blockedURI.startsWith(`${folder}contact-lab-`)) return undefined;
  return folder.origin === location.origin ? "'self'" : folder.origin;
}

/** As `work`, but if the policy forbids a step of it, the rejection says which. */
export async function underPolicy<Value>(work: () => Promise<Value>): Promise<Value> {
  const listening = new AbortController();
  const refused = new Promise<never>((_, reject) => {
    const onViolation = (event: SecurityPolicyViolationEvent) => {
      const source = lackedSource(event);
      if (!source || event.disposition !== "enforce") return;
      const directive = event.effectiveDirective.replace("-elem", "");
      reject(
        new WordedError(({ tr }) =>
          tr(
            "This site's content security policy forbids something that the lab needs. The site's owner can allow it by adding {source} to {directive}.",
            { source, directive },
          ),
        ),
      );
    };
    addEventListener("securitypolicyviolation", onViolation, { signal: listening.signal });
  });
  const outcome = work().catch(async (error) => {
    await new Promise((resolve) => setTimeout(resolve, REPORT_DELAY_MS));
    throw error;
  });
  try {
    return await Promise.race([outcome, refused]);
  } finally {
    listening.abort();
  }
}
