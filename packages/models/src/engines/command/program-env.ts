import type { ModelRequest } from "../engine.ts";

/** The program reads pages from the web and may have tools, so it gets no way into Coursewright itself. */
const OURS = /^(LEARN_TOKEN|DATABASE_URL|NATS_URL)$/;
/** An agent that finds one of these bills it in place of the subscription. */
const BILLED =
  /^((ANTHROPIC|CODEX|OPENAI|OPENROUTER|GEMINI|GOOGLE)_API_KEY|ANTHROPIC_AUTH_TOKEN|AWS_BEARER_TOKEN_BEDROCK|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY))$/;

/** A call is given a provider's key to spend only once the user has said what that costs. */
export function programEnv(env: NodeJS.ProcessEnv, { step, model, maxPrice }: ModelRequest): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => !OURS.test(name) && (maxPrice || !BILLED.test(name)));
  return { ...Object.fromEntries(inherited), LEARN_STEP: step, LEARN_MODEL: model };
}
