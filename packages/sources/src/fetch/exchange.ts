import { messageOf } from "@coursewright/contracts";
import type { Headers, Response } from "undici";
import { MEGABYTE } from "../format.ts";
import { Refusal } from "../read/outline.ts";
import type { FetchLimits } from "./fetcher.ts";
import type { HostConnection } from "./host-connection.ts";
import type { Pace } from "./pace.ts";

export interface Answer {
  status: number;
  headers: { get(name: string): string | null | undefined };
  /** Empty unless the status is a success. */
  bytes: Buffer;
}

interface Request {
  url: URL;
  headers: Record<string, string>;
  limits: FetchLimits;
  signal: AbortSignal | undefined;
}

const PASSING_STATUS = new Set([408, 500, 502, 503, 504]);
/** `UND_ERR_INFO` is how undici reports an HTTP/2 stream that the server ended early. */
const PASSING_FAULT = /^(ECONNRESET|EPIPE|EAI_AGAIN|ETIMEDOUT|UND_ERR_(SOCKET|INFO)|ERR_HTTP2_\w+)$/;
/** A site that is asked too often wants a longer rest than one that stumbled. */
const REST_IN_BACK_OFFS = 5;

/** One request and its answer, tried again after a fault that may pass. A broken limit is never tried again. */
export async function exchange(host: HostConnection, pace: Pace, request: Request): Promise<Answer> {
  const { url, headers, limits, signal } = request;
  for (let faults = 0, holds = 0; ; ) {
    await pace.turn(host.isPrivate, signal);
    const mayRetry = faults < limits.retries;
    const deadline = AbortSignal.timeout(limits.timeMs);
    try {
      const response = await host.get(url, headers, signal ? AbortSignal.any([signal, deadline]) : deadline);
      const { status } = response;
      const answer = { status, headers: response.headers, bytes: await bodyOf(response, limits.bytes) };
      const asked = retryAfter(response.headers, pace.clock.now());
      if (status === 429 || (status === 503 && asked > 0)) {
        pace.hold(asked || limits.backOffMs * REST_IN_BACK_OFFS * 2 ** holds);
        if (++holds > limits.holds) return answer;
        continue;
      }
      pace.answered();
      if (!mayRetry || !PASSING_STATUS.has(status)) return answer;
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      if (deadline.aborted) throw new Refusal(`it took over the limit of ${limits.timeMs / 1000} s`);
      const fault = faultOf(error);
      if (!mayRetry || !PASSING_FAULT.test(fault)) throw new Refusal(`the request to ${url.host} failed (${fault})`);
    }
    await pace.clock.sleep(limits.backOffMs * 2 ** faults++, signal);
  }
}

/** Counts bytes as they come out of decompression, and hangs up at the limit. */
async function bodyOf(response: Response, maxBytes: number): Promise<Buffer> {
  if (!response.ok) {
    await response.body?.cancel();
    return Buffer.alloc(0);
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > maxBytes) throw new Refusal(`it is over the limit of ${maxBytes / MEGABYTE} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function retryAfter(headers: Headers, now: number): number {
  const value = headers.get("retry-after") ?? "0";
  return Math.max(0, (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now) || 0);
}

function faultOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
}
