import { plainText } from "@coursewright/contracts";
import type { z } from "zod";
import { refusalInPageWords } from "./page-words.ts";
import { currentToken, refuseToken } from "./session.ts";

const UNREACHABLE =
  "The server does not answer. This page carries on when it is back; on this computer, learn open starts it.";
const POLL_MS = 250;

/** The server said no. Any other error may pass by itself. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Throws an error whose message is fit to show. */
export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const token = currentToken();
  const response = await fetch(`v1${path}`, {
    ...init,
    headers: { authorization: `Bearer ${token}`, ...init.headers },
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const { status } = response;
  const detail: unknown = (await response.json().catch(() => null))?.detail;
  const why = typeof detail === "string" ? refusalInPageWords(plainText(detail)) : `The server answered ${status}.`;
  if (status === 401) refuseToken(token, why);
  throw status < 500 ? new Refused(status, why) : new Error(why);
}

/** Every text but a file's content loses its control characters and the marks that reorder text. */
export function parse<Value>(json: string, schema: z.ZodType<Value>): Value {
  const value = JSON.parse(json, (key, each) =>
    typeof each === "string" && key !== "content" ? plainText(each) : each,
  );
  const { success, data } = schema.safeParse(value);
  if (!success) throw new Error("This page does not understand the server's answer. Reload it.");
  return data;
}

export async function get<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  return parse(await (await send(path)).text(), schema);
}

async function sendJson<Value>(
  method: string,
  path: string,
  body: unknown,
  schema: z.ZodType<Value>,
  headers: Record<string, string>,
): Promise<Value> {
  const init = { method, body: JSON.stringify(body), headers: { "content-type": "application/json", ...headers } };
  return parse(await (await send(path, init)).text(), schema);
}

/** A browser may send a request again by itself, so each has a key. A course has none: its body says which it is. */
export function post<Value>(path: string, body: unknown, schema: z.ZodType<Value>): Promise<Value> {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return sendJson("POST", path, body, schema, path === "/courses" ? {} : { "idempotency-key": key });
}

export function put<Value>(path: string, body: unknown, schema: z.ZodType<Value>): Promise<Value> {
  return sendJson("PUT", path, body, schema, {});
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Asks again until the work is no longer pending, also through a restart of the server. */
export async function outcomeOf<State extends { status: string }>(
  path: string,
  schema: z.ZodType<State>,
): Promise<Exclude<State, { status: "pending" }>> {
  for (let wait = POLL_MS; ; wait = Math.min(wait * 1.1, 1500)) {
    const state = await get(path, schema).catch((error: unknown) => {
      if (error instanceof Refused) throw error;
    });
    if (state && state.status !== "pending") return state as Exclude<State, { status: "pending" }>;
    await pause(wait);
  }
}

/** A day begins at the learner's midnight, and not the server's. */
export function midnightQuery(): string {
  return `midnight=${(new Date().getTimezoneOffset() + 1440) % 1440}`;
}
