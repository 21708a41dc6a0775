// Commands about measurements, which may take long or be refused.

import type { AnswerTo, Client, Named } from "../lab/client";
import type { Commands } from "../lab/protocol";
import { reasonIn } from "../language/reasons";
import { nextTask } from "../runtime/painted";

/** Seconds; the largest table or longest sound allowed takes a slow laptop a part of this. */
const TIME_LIMIT = 120;

/** The Data panel's. `name` is that of the file that a job reads. */
export type Queue = (job: () => unknown, name?: string) => void;

export function askOrThrow<Name extends keyof Commands>(
  client: Client,
  command: Named<Name>,
): AnswerTo<Name> {
  const result = client.call(command, TIME_LIMIT);
  if ("error" in result) throw new Error(reasonIn(client.language, result), { cause: result.kind });
  return result.value;
}

/** Has Python fit what is out of date, a slice at a time, so that the page stays responsive. */
export async function analyse(client: Client): Promise<void> {
  for (await nextTask(); client.channels.data?.pending; await nextTask()) {
    const result = client.call({ type: "data.prepare" }, TIME_LIMIT);
    if ("error" in result) return client.report(result);
  }
}
