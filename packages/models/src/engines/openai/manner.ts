import type { Failure } from "./openai-error.ts";

/**
 * What servers disagree on. It cannot be told from an address or a model's name: at one Azure address, under names that
 * the user chose, OpenAI's models take only `max_completion_tokens` and Mistral's only `max_tokens`.
 */
export interface Manner {
  limitName: "max_tokens" | "max_completion_tokens";
  mostOutput: number;
  takesMinItems: boolean;
  /** A model that does not think rejects an effort. */
  takesEffort: boolean;
}

/** Ollama knows only the older name, and would ignore the newer without a word. */
export function firstManner(host: string): Manner {
  const limitName = host === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  return { limitName, mostOutput: Infinity, takesMinItems: true, takesEffort: true };
}

/** Ollama speaks of thinking, and OpenRouter does not say which parameter it is. */
const ABOUT_EFFORT = /reasoning|effort|\bthink(ing)?\b|handle the requested parameters/i;

/** The manner that a refusal asks for, if it asks for a new one. The model has not run, so nothing was billed. */
export function mannerAfter({ status, accepted, evidence }: Failure, manner: Manner): Manner | undefined {
  if (accepted || ![400, 404, 422].includes(status)) return undefined;
  if (manner.limitName === "max_tokens" && /use 'max_completion_tokens'/i.test(evidence)) {
    return { ...manner, limitName: "max_completion_tokens" };
  }
  if (manner.takesMinItems && /minItems/.test(evidence)) return { ...manner, takesMinItems: false };
  if (manner.takesEffort && ABOUT_EFFORT.test(evidence)) return { ...manner, takesEffort: false };
  const mostOutput = Number(/at most (\d+) completion tokens/.exec(evidence)?.[1]);
  return manner.mostOutput === Infinity && mostOutput > 0 ? { ...manner, mostOutput } : undefined;
}
