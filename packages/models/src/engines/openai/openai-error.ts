import { z } from "zod";
import { EngineError, type ModelRequest } from "../engine.ts";
import { parseJson } from "../parse-json.ts";
import { quoteSafely } from "../redact-secrets.ts";
import { needsUser, retryAfterMs, statusError } from "../status-error.ts";
import { RAISE_THE_CONTEXT } from "./input-was-cut.ts";
import type { OpenaiServer } from "./openai-server.ts";

export interface HttpAnswer {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

export interface Failure {
  status: number;
  message: string;
  /** The message with the error's codes and metadata, to look for signs in. */
  evidence: string;
  retryAfterMs: number | undefined;
  /** The server had accepted the call with a 200, so the model may have run. */
  accepted: boolean;
}

const Problem = z.union([
  z
    .string()
    .min(1)
    .transform((message) => ({ message, code: undefined })),
  z.looseObject({ message: z.string(), code: z.unknown().optional() }),
]);
const ErrorBody = z.union([
  z.object({ error: Problem }).transform(({ error }) => error),
  z.object({ choices: z.tuple([z.object({ error: Problem })]) }).transform(({ choices }) => choices[0].error),
]);

/** The error in an answer, if it has one. OpenRouter also puts errors in a 200, at the top or in the choice. */
export function failureIn({ status, headers, body }: HttpAnswer): Failure | undefined {
  const json = parseJson(body);
  const accepted = status < 300;
  const problem = ErrorBody.safeParse(json).data ?? (accepted ? undefined : Problem.safeParse(json).data);
  if (accepted && !problem) return undefined;
  const code = Number(problem?.code);
  return {
    status: accepted ? (code >= 400 && code < 600 ? code : 502) : status,
    message: problem?.message ?? body,
    evidence: problem ? JSON.stringify(problem) : body,
    retryAfterMs: retryAfterMs(headers),
    accepted,
  };
}

export function isTooLong({ status, evidence }: Failure): boolean {
  const sign =
    /context_length_exceeded|maximum (context|model) length|exceeds? the (available )?context|prompt (is )?too long/i;
  return status === 413 || (status !== 429 && sign.test(evidence));
}

export function openaiError(
  failure: Failure,
  request: ModelRequest,
  server: OpenaiServer,
  env: NodeJS.ProcessEnv,
): EngineError {
  const error = classify(failure, request, server, env);
  return failure.accepted ? new EngineError(error.fault, error.message, { ...error, maybeBilled: true }) : error;
}

function classify(
  failure: Failure,
  { model, modelSetting }: ModelRequest,
  { host }: OpenaiServer,
  env: NodeJS.ProcessEnv,
): EngineError {
  const { status, evidence, retryAfterMs } = failure;
  const said = quoteSafely(failure.message, env);
  const refusal = { provider: host, status, said, retryAfterMs };

  if (isTooLong(failure)) return needsUser(`The context of ${model} is too small`, said, RAISE_THE_CONTEXT);
  // llama.cpp's slots share one context, and it fails every call in them when their sum does not fit.
  if (/Context size has been exceeded/i.test(evidence)) {
    const advice = `Send it one call at a time, with LEARN_OPENAI_CONCURRENCY=1. ${RAISE_THE_CONTEXT}`;
    return needsUser(`The calls under way at ${host} do not fit its context together`, said, advice);
  }
  // This 402 passes once the calls under way have been paid for.
  if (status === 402 && /in_flight_budget/.test(evidence)) return statusError({ ...refusal, status: 429 });
  if (status === 402 || /insufficient_quota/.test(evidence)) {
    return needsUser(`The account at ${host} is out of credit`, said, "Add credit, or raise the key's limit.");
  }
  if (status === 429 && /per[- ]day|daily/i.test(evidence)) {
    return needsUser(
      `Today's quota at ${host} is used up`,
      said,
      `Wait until tomorrow, add credit, or choose another model with ${modelSetting}.`,
    );
  }
  if (status === 403 && /flagged|moderation/i.test(evidence)) return statusError(refusal);
  if (status === 401) return needsUser(`${host} refused the key`, said, "Put a working key in OPENAI_API_KEY.");
  if (status === 403) {
    return needsUser(
      `This key may not use ${model}`,
      said,
      `Check the limits of OPENAI_API_KEY, or choose another model with ${modelSetting}.`,
    );
  }
  if (/No endpoints found/i.test(evidence)) {
    return needsUser(
      `No provider serves ${model} with typed answers at this price`,
      said,
      `Raise its price, or choose another model with ${modelSetting}.`,
    );
  }
  if (status < 429 && /not a valid model|model.{0,120}(not found|does not exist)/i.test(failure.message)) {
    return needsUser(
      `${host} does not have ${model}`,
      said,
      `Choose another model with ${modelSetting} or, on Ollama, run ollama pull ${model}.`,
    );
  }
  if (status < 400 || status === 404 || status === 405) {
    return needsUser(
      `${host} has no chat API at this address (${status})`,
      said,
      "Correct OPENAI_BASE_URL, which usually ends in /v1.",
    );
  }
  if (/requires more system memory/i.test(evidence)) {
    return needsUser(
      `${model} does not fit in memory`,
      said,
      `Free some memory, or choose a smaller model with ${modelSetting}.`,
    );
  }
  return statusError(refusal);
}
