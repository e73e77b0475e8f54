import type { RecordedCall } from "@coursewright/contracts";

/**
 * A replay finds a reply by its step alone, so that the demo runs where a tool words its output otherwise. But it journals
 * the request that was really made, and a measurement on a reply to another request would mean nothing.
 */
export function refuseChangedRequests(made: RecordedCall[], recorded: RecordedCall[]): void {
  const digests = new Map(recorded.map(({ step, requestSha256 }) => [step, requestSha256]));
  const changed = made.filter(({ step, requestSha256 }) => digests.get(step) !== requestSha256).map(({ step }) => step);
  if (changed.length > 0) {
    throw new Error(`These requests are not the ones that were recorded, so record them again: ${changed.join(", ")}.`);
  }
}
