import type { ModelRequest, PortableSchema } from "./engine.ts";
import { withoutMinItems } from "./without-min-items.ts";

/** A whole request as one text, for an answerer that has no fields for its parts. */
export function requestText(request: Pick<ModelRequest, "instruction" | "input" | "schema">): string {
  const { instruction, input, schema } = request;
  return `# Instruction\n\n${instruction}\n\n# Input\n\n${input}\n\n# Reply\n\n${replyFormat(schema)}\n`;
}

export function replyFormat(schema: PortableSchema): string {
  return `Reply with one JSON object and nothing else. It must match this JSON Schema:\n\n${JSON.stringify(withoutMinItems(schema))}`;
}
