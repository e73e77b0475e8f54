import type { IncomingHttpHeaders } from "node:http";
import type { FaultName } from "./faults.ts";
import type { Generation } from "./generate.ts";
import type { StandInRequest } from "./stand-in.ts";

export interface HttpRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** Undefined when it was not JSON. */
  body: unknown;
}

export interface HttpReply {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

/** A request that broke none of the provider's rules. */
export interface Accepted {
  prompt: Omit<StandInRequest, "step">;
  /** The tokens that the model gets to read, when the server cuts the input. */
  inputTokens?: number;
  /** Reads or writes the prefix that the request marked for the cache, and returns its tokens. */
  useCache?(): { cacheRead?: number; cacheWrite?: number };
  /** The provider's error for a fault, or undefined when the fault shows in an ordinary reply. */
  error(fault: FaultName): HttpReply | undefined;
  reply(generation: Generation, fault: FaultName | undefined): HttpReply;
}

/** How one provider speaks. */
export interface Dialect {
  http2: boolean;
  env(origin: string): Record<string, string>;
  /** The provider's error when it would refuse the request. */
  read(request: HttpRequest): Accepted | HttpReply;
  badRequest(message: string): HttpReply;
}

/** Gives the provider's complaint when a request breaks the rule. */
export type Rule<Request> = (request: Request) => string | false | undefined;

export function firstBroken<Request>(rules: Rule<Request>[], request: Request): string | undefined {
  return rules.map((rule) => rule(request)).find((complaint) => typeof complaint === "string");
}

/** The output limit of a request that sets none. */
export const MODEL_MAX_TOKENS = 65_536;
