/** The repair of a long lesson reads about 20,000 tokens, and may write 32,000 with its thinking. */
export const RAISE_THE_CONTEXT =
  "Restart the server with a context of 65536 tokens or more: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp, --max-model-len for vLLM.";

/**
 * Ollama drops the start of a prompt that overflows its context and answers as if nothing were wrong. The only sign is
 * a token count too small for the text. Text runs at three to five characters a token, so eight is proof; less will do
 * when the count is also where Ollama cuts, within a few tokens of the context's size or half of it.
 */
export function inputWasCut(prompt: string, promptTokens: number): boolean {
  // No context is this small, so such a count is the server's mistake.
  if (promptTokens < 250) return false;
  // Indentation and rules such as "-----" take one token however long they are.
  const characters = prompt.replace(/\s+/g, " ").replace(/(.)\1{2,}/g, "$1").length;
  const atContextSize = Math.abs(promptTokens - Math.round(promptTokens / 1024) * 1024) <= 4;
  return characters / promptTokens > (atContextSize ? 5.5 : 8);
}
