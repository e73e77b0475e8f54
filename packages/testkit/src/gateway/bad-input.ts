import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { CoursePage } from "@coursewright/contracts";
import * as fc from "fast-check";
import { expect } from "vitest";
import { buildAs, type Caller, callerOf, newPerson, problemOf, type Target } from "./caller.ts";
import { bodyOf, type Operation, operationsOf, pathOf } from "./operations.ts";

const BAD_BODIES: [body: string, cause: RegExp, type?: string][] = [
  ['{"a":', /^400 .*JSON/],
  ["\0", /^400 .*JSON/],
  ['{"__proto__": {"admin": true}}', /^400 .*JSON/],
  ["[]", /^400 the body: /],
  ['{"unheard": 1}', /^400 .*(unheard|the body)/],
  [`{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, /^400 The body is nested over 64 deep/],
  [`[${"0,".repeat(500_001)}0]`, /^413 .*500,000 JSON values/],
  ["{}", /^415 .*application\/json/, "text/plain"],
  ["a=1", /^415 .*application\/json/, "application/x-www-form-urlencoded"],
];
const BAD_WORDS = ["%00", "%ff", "%F0%9F%92%A9", "'%20OR%201=1--", "..%2F..", "-1", "1e%2B999", "x".repeat(300)];

const AWKWARD = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom("\0", "a\0b", "\ud800", "", " ", "x".repeat(50_000), "../../x", "'; --") },
  { weight: 2, arbitrary: fc.constantFrom(null, true, -1, 0.5, 2 ** 53, 1e308, [], [[]], {}, { "\0": "\0" }) },
  { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 3, stringUnit: "binary" }) },
);

/** Every copy of `value` with one part of it replaced. */
function mutants(value: unknown, part: unknown): unknown[] {
  if (typeof value !== "object" || value === null) return [part];
  const inner = Object.entries(value).flatMap(([key, child]) =>
    mutants(child, part).map((mutant) => Object.assign(structuredClone(value), { [key]: mutant })),
  );
  return [part, ...inner];
}

/** Announces a body and sends none of it, so that the refusal cannot be lost to a closed connection. */
async function announce({ url, token }: Caller, method: string, path: string, bytes: number): Promise<string> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", "content-length": bytes };
  const sent = request(url + path, { method, headers, agent: false }).on("error", () => {});
  sent.flushHeaders();
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const answer = `${response.statusCode} ${await text(response)}`;
  sent.destroy();
  return answer;
}

/** Bad bodies, ids and queries get a 4xx that names the cause from every route. `runs` fuzzed bodies go to each. */
export async function refusesBadInput(target: Target, { seed = 7, runs = 15 } = {}): Promise<void> {
  const operator = callerOf(target);
  const person = await newPerson(target, "fuzz");
  const values = { id: await buildAs(person), lesson: "u1-l1", name: person.name };
  // Some fuzzed bodies are valid, and must spend nothing.
  await operator.json("PATCH", `/v1/tokens/${person.name}`, { budgetUsd: 0 });

  for (const operation of await operationsOf(target)) {
    const isOperators = !/^\/v1\/(courses|estimates|uploads|relay|probes)/.test(operation.path);
    const caller = isOperators ? operator : person;
    await badParameters(caller, operation, values);
    if (operation.requestBody) await badBodies(caller, operation, pathOf(operation, values), { seed, numRuns: runs });
  }

  const stream = await person.send("GET", `/v1/courses/${values.id}/events`, undefined, { "last-event-id": "soon" });
  expect(await problemOf(stream, "a bad event id")).toMatch(/^400 last-event-id/);
  const wrongMethod = await person.send("PUT", `/v1/courses/${values.id}?a=1`, {});
  expect(wrongMethod.headers.get("allow")).toBe("GET, HEAD, DELETE");
  expect(await problemOf(wrongMethod, "a wrong method")).toMatch(/^405 /);
  for (const { id } of CoursePage.parse(await person.json("GET", "/v1/courses?limit=200")).courses) {
    await person.json("DELETE", `/v1/courses/${id}`);
  }
}

async function badParameters(caller: Caller, operation: Operation, values: Record<string, string>): Promise<void> {
  for (const parameter of operation.parameters.filter((each) => each.in !== "header")) {
    const isQuery = parameter.in === "query";
    for (const word of BAD_WORDS) {
      const path = isQuery
        ? `${pathOf(operation, values)}?${parameter.name}=${word}`
        : pathOf(operation, { ...values, [parameter.name]: word });
      const response = await caller.send(operation.method, path, bodyOf(operation));
      const what = `${operation.method} ${path}`;
      expect(await problemOf(response, what), what).toMatch(isQuery ? `400 ${parameter.name}: ` : /^4\d\d /);
    }
  }
}

async function badBodies(
  caller: Caller,
  operation: Operation,
  path: string,
  fuzz: { seed: number; numRuns: number },
): Promise<void> {
  const { method, name } = operation;
  for (const [body, cause, type = "application/json"] of BAD_BODIES) {
    const what = `${name} with ${body.slice(0, 30)}`;
    expect(await problemOf(await caller.send(method, path, body, { "content-type": type }), what), what).toMatch(cause);
  }
  expect(await announce(caller, method, path, 200_000_000), name).toMatch(/^413 .*over the limit of [\d,]+ bytes/);

  const bodies = AWKWARD.chain((part) => fc.constantFrom(...mutants(bodyOf(operation), part)));
  for (const body of await fc.sample(bodies, fuzz)) {
    const response = await caller.send(method, path, JSON.stringify(body));
    const what = `${name} with ${JSON.stringify(body).slice(0, 300)}`;
    if (response.ok) await response.text();
    else expect(await problemOf(response, what), what).toMatch(/^4\d\d /);
  }
}
