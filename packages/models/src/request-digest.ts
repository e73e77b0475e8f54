import type { ModelRequest } from "./engines/engine.ts";
import { withoutMinItems } from "./engines/without-min-items.ts";
import { sha256 } from "./prompt.ts";

/** Covers what a model reads, so that a recorded reply stands whichever provider would be asked now. */
export function requestDigest(request: Pick<ModelRequest, "instruction" | "input" | "schema">): string {
  return sha256(JSON.stringify([request.instruction, request.input, withoutMinItems(request.schema)]));
}
