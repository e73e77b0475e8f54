import { messageOf } from "@coursewright/contracts";
import { z } from "zod";
import { connectionError } from "../connection-error.ts";
import { EngineError, type ModelRequest } from "../engine.ts";
import { quoteSafely } from "../redact-secrets.ts";
import { needsUser, retryAfterMs, statusError } from "../status-error.ts";

/** What the SDK throws once the service has answered with an error, also when it cannot read the body. */
const ServiceError = z.object({
  name: z.string(),
  message: z.string(),
  $metadata: z.object({ httpStatusCode: z.number().min(300) }),
  $response: z
    .object({ headers: z.record(z.string(), z.coerce.string()) })
    .optional()
    .catch(undefined),
});

/** Tried in order on the error's name and message. The status tells little: the first-use form is a 404. */
const lastingFaults = (modelSetting: string): { sign: RegExp; problem: string; advice: string }[] => [
  {
    sign: /use case details/i,
    problem: "Anthropic's first-use form is missing for this AWS account",
    advice: "Open the model in the Bedrock console's catalog, submit the form and wait 15 minutes.",
  },
  {
    sign: /INVALID_PAYMENT_INSTRUMENT/,
    problem: "This AWS account has no payment method that Marketplace accepts",
    advice: "Add a card in the AWS Billing console.",
  },
  {
    sign: /aws-marketplace:/,
    problem: "This AWS identity may not subscribe to the model",
    advice:
      "Have an administrator call the model once, or allow aws-marketplace:Subscribe and aws-marketplace:ViewSubscriptions.",
  },
  {
    sign: /(tokens|requests) per day/i,
    problem: "Today's Bedrock quota is used up",
    advice: "Wait until tomorrow, or ask for more in the Service Quotas console.",
  },
  {
    sign: /^ServiceQuotaExceeded/,
    problem: "This AWS account is over a Bedrock quota",
    advice: "Ask for more in the Service Quotas console.",
  },
  {
    sign: /Signature (expired|not yet current)/i,
    problem: "AWS refused the request's time",
    advice: "Set this machine's clock right.",
  },
  {
    sign: /^(UnrecognizedClient|InvalidSignature|IncompleteSignature|ExpiredToken|MissingAuthentication)|API Key|Bearer Token/i,
    problem: "AWS refused the credentials",
    advice: "Sign in again with aws sso login, or correct AWS_BEARER_TOKEN_BEDROCK or the access keys.",
  },
  {
    sign: /on-demand throughput/i,
    problem: "Bedrock serves this model only through an inference profile",
    advice: `Give ${modelSetting} the id with global. or us. in front.`,
  },
  {
    sign: /^ResourceNotFound|model identifier is invalid|end of its life|support (tool use|system messages)/i,
    problem: "Bedrock cannot serve this model here",
    advice: `Choose another model with ${modelSetting}, or another region with AWS_REGION.`,
  },
  {
    sign: /Operation not allowed|unsupported countries|not allowed for this account/i,
    problem: "This AWS account may not use the model",
    advice: `Ask AWS Support for access, or choose another model with ${modelSetting}.`,
  },
];

export function isTooLong(error: unknown): boolean {
  const isValidation = error instanceof Error && error.name === "ValidationException";
  return isValidation && /(input|prompt) is too long|exceed context limit|too many input tokens/i.test(error.message);
}

export function bedrockError(
  error: unknown,
  { model, modelSetting }: ModelRequest,
  env: NodeJS.ProcessEnv,
): EngineError {
  if (error instanceof EngineError) return error;
  const failure = ServiceError.safeParse(error).data;
  if (!failure) return connectionError("Bedrock", error, env);

  const status = failure.$metadata.httpStatusCode;
  const said = quoteSafely(messageOf(error), env);
  const lasting = lastingFaults(modelSetting).find(
    ({ sign }) => status < 500 && sign.test(`${failure.name}: ${failure.message}`),
  );
  if (lasting) return needsUser(`${lasting.problem} (${model})`, said, lasting.advice);
  if (status === 401 || status === 403) {
    const advice = `Allow bedrock:InvokeModel on it and on its inference profile, or choose another model with ${modelSetting}.`;
    return needsUser(`This AWS identity may not use ${model}`, said, advice);
  }
  if (failure.name === "ModelNotReadyException")
    return new EngineError("transient", `${model} is not ready yet: ${said}`);
  return statusError({
    provider: "Bedrock",
    status,
    said,
    retryAfterMs: retryAfterMs(failure.$response?.headers ?? {}),
  });
}
