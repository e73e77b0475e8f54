import { STATUS_CODES } from "node:http";
import { UsageError } from "@coursewright/contracts";
import { DiskFull } from "@coursewright/platform";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";

export const ProblemBody = z.object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });

/** A refusal. The caller gets its message as the `detail` of an `application/problem+json` body. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly statusCode: number;

  constructor(statusCode: number, detail: string) {
    super(detail);
    this.statusCode = statusCode;
  }
}

type Failure = Error & Partial<FastifyError>;

export class TooMany extends Problem {
  readonly retryAfterSeconds: number;

  constructor(detail: string, retryAfterSeconds: number) {
    super(429, detail);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

function detailOf(error: Failure, request: FastifyRequest): string {
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return `The body is over the limit of ${request.routeOptions.bodyLimit.toLocaleString("en-US")} bytes.`;
  }
  if (error.code === "FST_ERR_CTP_INVALID_MEDIA_TYPE") return "The body must be application/json.";
  const issues = error.validation
    // A misspelt key explains why another is missing.
    ?.toSorted((a, b) => Number(b.keyword === "unrecognized_keys") - Number(a.keyword === "unrecognized_keys"))
    .slice(0, 3)
    .map(({ instancePath, message }) => {
      const field = instancePath.slice(1).replaceAll("/", ".");
      return `${field || `the ${error.validationContext}`}: ${message}`;
    });
  return (issues?.join("; ") ?? error.message).slice(0, 1000);
}

export function sendProblem(error: Failure, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const status = error instanceof UsageError ? 400 : error instanceof DiskFull ? 507 : (error.statusCode ?? 500);
  const ours = status < 500 || status === 507 || error instanceof Problem;
  if (!ours) request.log.error({ err: error }, "request failed");
  if (status === 401) reply.header("www-authenticate", "Bearer");
  if (error instanceof TooMany) reply.header("retry-after", error.retryAfterSeconds);
  const detail = ours ? detailOf(error, request) : "The server failed. Its log says why.";
  return reply
    .code(status)
    .type("application/problem+json")
    .send(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, detail }));
}
