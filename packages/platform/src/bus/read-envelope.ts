import { Envelope, EVENT_VERSION } from "@coursewright/contracts";
import { z } from "zod";

const Newer = z.object({ version: z.int().gt(EVENT_VERSION) });

/** A message from the bus as an event, or why this release cannot take it. */
export function readEnvelope(text: string): { envelope: Envelope } | { refusal: string } {
  const unknown = (why: string): { refusal: string } => ({ refusal: `Not an event that this version knows: ${why}` });
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    return unknown("it is not JSON.");
  }
  const version = Newer.safeParse(message).data?.version;
  if (version !== undefined) {
    return {
      refusal: `A newer Coursewright sent this event (version ${version}; this one reads ${EVENT_VERSION}). Upgrade, then retry it.`,
    };
  }
  const { data, error } = Envelope.safeParse(message);
  if (data) return { envelope: data };
  const fields = error.issues.flatMap(({ path }) => path.slice(0, 1));
  return unknown(fields.length > 0 ? `it has no valid ${fields.join(", ")}.` : "it is not an object.");
}
