import { randomBytes, randomUUID } from "node:crypto";
import { type CourseRequest, CourseView, NewToken } from "@coursewright/contracts";
import { expect } from "vitest";
import { z } from "zod";
import { until } from "../platform/until.ts";
import { TALLY, tallyDocs } from "../script/tally-docs.ts";

/** A gateway whose default engine plays the scripted model. */
export interface Target {
  url: string;
  /** The operator's. */
  token: string;
}

export interface Caller extends Target {
  name: string;
  /** A string is sent as it is, and anything else as JSON. */
  send(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<Response>;
  /** Throws unless the gateway agrees. */
  json(method: string, path: string, body?: unknown): Promise<unknown>;
}

export const WithId = z.object({ id: z.string() });

export function callerOf({ url, token }: Target, name = "operator"): Caller {
  const send: Caller["send"] = (method, path, body, headers) =>
    fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...headers,
      },
      ...(body === undefined ? {} : { body: typeof body === "string" ? body : JSON.stringify(body) }),
    });
  async function json(method: string, path: string, body?: unknown): Promise<unknown> {
    const response = await send(method, path, body, { "idempotency-key": randomUUID() });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }
  return { url, token, name, send, json };
}

/** Their name begins with `first`, and is new on this server. */
export async function newPerson(target: Target, first: string, budgetUsd = 20): Promise<Caller> {
  const name = `${first}-${randomBytes(3).toString("hex")}`;
  const { token } = NewToken.parse(await callerOf(target).json("POST", "/v1/tokens", { name, budgetUsd }));
  return callerOf({ url: target.url, token }, name);
}

export async function uploadAs(person: Caller): Promise<string> {
  const files = Object.entries(tallyDocs()).map(([path, content]) => ({ path, content }));
  return WithId.parse(await person.json("POST", "/v1/uploads", { files })).id;
}

/** Starts a one-lesson course on the Tally docs, and returns its id. */
export async function startAs(person: Caller, wishes: Partial<CourseRequest> = {}): Promise<string> {
  const request = { request: TALLY.request, docs: [await uploadAs(person)], lessons: 1, skipQuestions: true };
  return WithId.parse(await person.json("POST", "/v1/courses", { ...request, ...wishes })).id;
}

export async function buildAs(person: Caller, wishes: Partial<CourseRequest> = {}): Promise<string> {
  const id = await startAs(person, wishes);
  const built = await until("the build has ended", async () => {
    const view = CourseView.parse(await person.json("GET", `/v1/courses/${id}`));
    return view.status !== "building" && view;
  });
  expect([built.status, built.reason]).toEqual(["ready", null]);
  return id;
}

/** The status and the cause, of what must be an `application/problem+json` answer. */
export async function problemOf(response: Response, what: string): Promise<string> {
  expect(response.headers.get("content-type") ?? `${response.status}`, what).toContain("application/problem+json");
  const { status, detail } = z.object({ status: z.int(), detail: z.string().min(1) }).parse(await response.json());
  expect(status, what).toBe(response.status);
  return `${status} ${detail}`;
}
