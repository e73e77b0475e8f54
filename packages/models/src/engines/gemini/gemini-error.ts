import { z } from "zod";
import type { EngineError, ModelRequest } from "../engine.ts";
import { parseJson } from "../parse-json.ts";
import { quoteSafely } from "../redact-secrets.ts";
import { setting } from "../settings.ts";
import { needsUser, statusError } from "../status-error.ts";

/** The SDK's `ApiError`, whose message is the response's body. */
interface Failure {
  status: number;
  message: string;
}

const Detail = z.object({
  reason: z.string().optional(),
  retryDelay: z.string().optional(),
  violations: z.array(z.object({ quotaId: z.string().optional() })).optional(),
});
const Body = z.object({
  error: z.object({ message: z.string(), status: z.string().optional(), details: z.array(Detail).catch([]) }),
});

export function isTooLong({ status, message }: Failure): boolean {
  return status === 400 && /input token count.*exceeds the maximum/i.test(message);
}

export function geminiError(
  failure: Failure,
  { model, modelSetting }: ModelRequest,
  env: NodeJS.ProcessEnv,
): EngineError {
  const { status } = failure;
  const body = Body.safeParse(parseJson(failure.message)).data?.error;
  const { message, details } = body ?? { message: failure.message, details: [] };
  const said = quoteSafely(message, env);
  const keyName = setting(env, "GOOGLE_API_KEY") ? "GOOGLE_API_KEY" : "GEMINI_API_KEY";

  if (
    status === 401 ||
    details.some(({ reason }) => reason?.startsWith("API_KEY_")) ||
    (status < 429 && /API key/i.test(message))
  ) {
    return needsUser(
      "Gemini refused the key",
      said,
      `Put a working key from https://aistudio.google.com/apikey in ${keyName}.`,
    );
  }
  if (status === 403) {
    return needsUser(
      `This key may not use ${model}`,
      said,
      `Check the key's project in AI Studio, or put another key in ${keyName}.`,
    );
  }
  if (status === 404)
    return needsUser(`Gemini does not offer ${model} to this key`, said, `Choose another model with ${modelSetting}.`);
  if (body?.status === "FAILED_PRECONDITION") {
    return needsUser(
      "Gemini does not serve this account or country",
      said,
      "Turn on billing in AI Studio, or use another engine.",
    );
  }
  if (status === 402 || (status === 429 && /credits are depleted|spend(ing)? cap/i.test(message))) {
    return needsUser("The Gemini project is out of credit", said, "Add credit or raise its spending cap in AI Studio.");
  }
  // These two come with a short delay as well, which would only lead to the same answer.
  if (status === 429 && /limit: 0\b/.test(message)) {
    return needsUser(
      `This key has no quota for ${model}`,
      said,
      `Turn on billing in AI Studio, or choose another model with ${modelSetting}.`,
    );
  }
  if (
    status === 429 &&
    details.some(({ violations }) => violations?.some(({ quotaId }) => quotaId?.includes("PerDay")))
  ) {
    return needsUser(
      `Today's Gemini quota for ${model} is used up`,
      said,
      "Turn on billing in AI Studio, or wait until midnight Pacific time.",
    );
  }
  const delay = details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? /retry in ([\d.]+s)/.exec(message)?.[1];
  const delayMs = Math.ceil(Number.parseFloat(delay ?? "") * 1000);
  return statusError({ provider: "Gemini", status, said, retryAfterMs: delayMs >= 0 ? delayMs : undefined });
}
