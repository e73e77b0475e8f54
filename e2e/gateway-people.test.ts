import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import SwaggerParser from "@apidevtools/swagger-parser";
import {
  buildAs,
  callerOf,
  newPerson,
  refusesBadTokens,
  resumesEventStreams,
  startAs,
} from "@coursewright/testkit/gateway";
import { until } from "@coursewright/testkit/platform";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { describe, expect, onTestFinished, test } from "vitest";
import { gatewayOptions, startGateway } from "../services/intake/src/gateway/start-gateway.ts";

const { bed, provider, url } = await stackForFile();
const target = { url, token: TOKEN };
const operator = callerOf(target);

/** One more gateway on the same database. */
async function gatewayWith(env, more = {}) {
  const listening = Promise.withResolvers();
  const options = { ...gatewayOptions(env), port: 0, token: TOKEN, onListen: listening.resolve, ...more };
  onTestFinished(await startGateway(bed, options));
  return listening.promise;
}

function resting(person, id) {
  return until("the course rests", async () => {
    const view = await person.json("GET", `/v1/courses/${id}`);
    return !view.working && view;
  });
}

async function ask(person, id) {
  const asked = await person.json("POST", `/v1/courses/${id}/tutor`, { lessonId: "u1-l1", question: "What is amber?" });
  return until("the tutor has answered", async () => {
    const state = await person.json("GET", `/v1/courses/${id}/tutor/${asked.id}`);
    return state.status !== "pending" && state;
  });
}

async function allPages(person, path, key) {
  const all = [];
  for (let after = ""; after !== null; ) {
    const page = await person.json("GET", `${path}?limit=2${after && `&after=${after}`}`);
    expect(page[key].length).toBeLessThanOrEqual(2);
    all.push(...page[key]);
    after = page.next;
  }
  return all;
}

test("every route under /v1 refuses a missing, wrong or revoked token", () => refusesBadTokens(target));
test("a client that reconnects to an event stream misses nothing and sees nothing twice", () =>
  resumesEventStreams(target));
test("/openapi.json is valid, and describes every route", async () => {
  const routes = [];
  const onRoute = ({ method, url }) => routes.push(...[method].flat().map((each) => `${each} ${url}`));
  const document = await (await fetch(`${await gatewayWith({}, { onRoute })}/openapi.json`)).json();
  await SwaggerParser.validate(structuredClone(document), { resolve: { external: false } });

  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`),
  );
  expect(described.sort()).toEqual(routes.filter((route) => !route.startsWith("HEAD")).sort());
  const { post, get } = document.paths["/v1/courses"];
  expect(post.requestBody).toMatchObject({
    required: true,
    content: { "application/json": { schema: { required: ["request"] } } },
  });
  expect(Object.keys(post.responses)).toEqual(["202", "401", "429", "default"]);
  expect(get.parameters.map(({ name, required }) => [name, required])).toEqual([
    ["limit", false],
    ["after", false],
  ]);
  expect(document.paths["/v1/courses/{id}/resume"].post.requestBody.required).toBe(false);
});

describe("limits on rate", () => {
  test("a token over its limit is told how long to wait, and others go on", async () => {
    const limited = await gatewayWith({ LEARN_TOKEN_RPM: "2" });
    const ada = callerOf({ ...(await newPerson(target, "ada")), url: limited });
    for (const status of [200, 200, 429]) expect((await ada.send("GET", "/v1/me")).status).toBe(status);
    expect((await ada.send("GET", "/v1/me")).headers.get("retry-after")).toMatch(/^([1-5]?\d|60)$/);
    expect((await callerOf({ ...target, url: limited }).send("GET", "/v1/me")).status).toBe(200);
  });

  test("after too many failures a short token cannot be guessed, and a long one is not locked out", async () => {
    const limited = await gatewayWith({ LEARN_FAILED_AUTH_RPM: "2", LEARN_TRUSTED_PROXIES: "127.0.0.0/8, ::1" });
    const statusOf = async (token, from = "192.0.2.1") =>
      (await callerOf({ url: limited, token }).send("GET", "/v1/me", undefined, { "x-forwarded-for": from })).status;
    const statuses = [];
    for (const token of [TOKEN, "a", "b", "c", TOKEN, (await newPerson(target, "ada")).token])
      statuses.push(await statusOf(token));
    expect(statuses).toEqual([200, 401, 401, 429, 429, 200]);
    expect(await statusOf(TOKEN, "192.0.2.2")).toBe(200);
  });
});

test("a token's event streams are limited, and one that closes makes room", async () => {
  const ada = await newPerson(target, "ada", 0);
  const id = await startAs(ada);
  await ada.json("POST", `/v1/courses/${id}/members`, { names: ["operator"] });
  const open = (person) => person.send("GET", `/v1/courses/${id}/events`);
  const streams = await Promise.all(Array.from({ length: 251 }, () => open(ada)));
  onTestFinished(() => Promise.all(streams.map(({ body }) => body.cancel())));
  expect(streams.map(({ status }) => status).filter((status) => status !== 200)).toEqual([429]);

  streams.push(await open(operator));
  expect(streams.at(-1).status).toBe(200);
  await streams.find(({ ok }) => ok).body.cancel();
  await until("another stream is let in", async () => streams[streams.push(await open(ada)) - 1].ok);
});

test("a person's uploads stop at 1 GB, and deleting one makes room", async () => {
  const ada = await newPerson(target, "ada");
  const upload = (content) => ada.send("POST", "/v1/uploads", { files: [{ path: "a.md", content }] });
  const { id } = await (await upload(" ".repeat(999_999))).json();
  // Postgres copies the file in its compressed form, so this takes little room.
  await bed.db.query(
    `INSERT INTO upload_files SELECT upload_id, n || path, bytes FROM upload_files, generate_series(1, 999) AS n
     WHERE upload_id = $1`,
    [id],
  );
  expect((await upload("x".repeat(1000))).status).toBe(201);
  expect(await (await upload("y")).json()).toMatchObject({ status: 413, detail: expect.stringContaining("1 GB") });
  expect((await upload("x".repeat(1000))).status, "what is stored already").toBe(201);
  expect((await ada.json("GET", "/v1/uploads")).uploads).toHaveLength(2);

  await ada.json("DELETE", `/v1/uploads/${id}`);
  expect((await upload("y")).status).toBe(201);
});

test("paging goes on from a course that was deleted or left, but not from a stranger's", async () => {
  const [ada, bob] = [await newPerson(target, "ada", 0), await newPerson(target, "bob", 0)];
  const own = await startAs(bob);
  const [oldest, left, deleted] = [await startAs(ada), await startAs(ada), await startAs(ada)];
  for (const id of [left, deleted]) await ada.json("POST", `/v1/courses/${id}/members`, { names: [bob.name] });
  const after = async (person, id) => (await person.json("GET", `/v1/courses?after=${id}`)).courses.map(({ id }) => id);

  await ada.json("DELETE", `/v1/courses/${deleted}`);
  expect(await after(ada, deleted)).toEqual([left, oldest]);
  expect(await after(bob, deleted)).toEqual([left, own]);
  await bob.json("DELETE", `/v1/courses/${left}/members/${bob.name}`);
  expect(await after(bob, left)).toEqual([own]);
  await ada.json("POST", `/v1/courses/${left}/members`, { names: [bob.name] });
  expect(await after(bob, left)).toEqual([own]);
  for (const id of [oldest, randomUUID()]) expect(await after(bob, id)).toEqual([]);
});

test("only the operator manages tokens, which are stored as digests and never shown again", async () => {
  const ada = await newPerson(target, "ada");
  const own = `/v1/tokens/${ada.name}`;
  for (const [method, path] of [
    ["GET", "/v1/tokens"],
    ["POST", "/v1/tokens"],
    ["PATCH", own],
    ["DELETE", own],
    ["POST", `${own}/renew`],
  ]) {
    expect((await ada.send(method, path)).status, path).toBe(403);
  }
  const listed = await allPages(operator, "/v1/tokens", "tokens");
  const stored = await bed.db.query("SELECT * FROM tokens");
  expect(listed.map(({ name }) => name)).toEqual(stored.map(({ name }) => name).sort());
  expect(JSON.stringify([listed, stored])).not.toContain(ada.token);
  expect((await operator.send("POST", "/v1/tokens", { name: ada.name })).status).toBe(409);
  expect((await operator.send("DELETE", "/v1/tokens/operator")).status).toBe(409);
});

test("a budget pauses a course until it is raised; deleting and renewing give none of it back", async () => {
  const ada = await newPerson(target, "ada", 0);
  const id = await startAs(ada);
  expect(await resting(ada, id)).toMatchObject({
    status: "paused",
    calls: 0,
    reason: expect.stringContaining(`learn token budget ${ada.name}`),
  });

  await operator.json("PATCH", `/v1/tokens/${ada.name}`, { budgetUsd: 5 });
  await ada.json("POST", `/v1/courses/${id}/resume`);
  const { status, spentUsd } = await resting(ada, id);
  expect([status, spentUsd > 0]).toEqual(["ready", true]);

  const renewed = callerOf({ url, token: (await operator.json("POST", `/v1/tokens/${ada.name}/renew`)).token });
  expect((await ada.send("GET", "/v1/me")).status).toBe(401);
  const [upload] = (await renewed.json("GET", "/v1/uploads")).uploads;
  expect((await renewed.send("DELETE", `/v1/uploads/${upload.id}`)).status).toBe(409);
  await renewed.json("DELETE", `/v1/courses/${id}`);
  await renewed.json("DELETE", `/v1/uploads/${upload.id}`);
  expect(await renewed.json("GET", "/v1/me")).toMatchObject({ name: ada.name, budgetUsd: 5, spentUsd });
});

test("a stream ends with its member, its token or its course, and so does the spending", async () => {
  const [ada, bob] = [await newPerson(target, "ada"), await newPerson(target, "bob")];
  const held = Promise.withResolvers();
  provider.script = { outline: (sound) => held.promise.then(() => sound) };
  const [kept, deleted] = [await startAs(ada), await startAs(bob)];
  await ada.json("POST", `/v1/courses/${kept}/members`, { names: [bob.name] });
  async function stream(person, id) {
    const [begun, whole] = (await person.send("GET", `/v1/courses/${id}/events`)).body.tee();
    for await (const chunk of begun.values({ preventCancel: true })) if (chunk.length > 0) break;
    return whole;
  }
  const streams = [await stream(bob, kept), await stream(ada, kept), await stream(bob, deleted)];
  await until("both outlines are asked for", () => provider.steps(/outline/).length === 2);

  await ada.json("DELETE", `/v1/courses/${kept}/members/${bob.name}`);
  await operator.json("DELETE", `/v1/tokens/${ada.name}`);
  await bob.json("DELETE", `/v1/courses/${deleted}`);
  for (const body of streams) expect(await text(body)).toContain("course.requested");
  const calls = provider.calls.length;
  held.resolve();

  const renewed = await until("the revoked person's course is paused", async () => {
    const paused = await bed.db.query("SELECT 1 FROM outbox WHERE course_id = $1 AND name = 'course.paused'", [kept]);
    return paused.length > 0 && operator.json("POST", `/v1/tokens/${ada.name}/renew`);
  });
  expect((await resting(callerOf({ url, token: renewed.token }), kept)).reason).toMatch(/token was revoked/);
  await until("the deleted course's call is settled", async () => (await bob.json("GET", "/v1/me")).heldUsd === 0);
  expect(provider.calls).toHaveLength(calls);
  expect(
    await bed.db.query("SELECT 1 FROM ledger WHERE course_id = $1 AND step ~ 'outline' AND output_tokens > 0", [
      deleted,
    ]),
  ).toHaveLength(1);
  for (const table of ["outbox", "inbox", "artifacts", "journal", "pages"]) {
    expect(await bed.db.query(`SELECT 1 FROM ${table} WHERE course_id = $1`, [deleted]), table).toEqual([]);
  }
});

test("members learn and pay apart from the owner, who sees where they are", async () => {
  const [ada, bob, cy] = [
    await newPerson(target, "ada"),
    await newPerson(target, "bob"),
    await newPerson(target, "cy", 0),
  ];
  const id = await buildAs(ada);
  const at = (path = "") => `/v1/courses/${id}${path}`;
  expect((await ada.send("POST", at("/members"), { names: [bob.name, "nobody"] })).status).toBe(400);
  expect(await ada.json("POST", at("/members"), { names: [bob.name, cy.name, "operator"] })).toMatchObject({
    members: 3,
  });

  const check = (passed, more) => ({
    id: randomUUID(),
    learner: ada.name,
    time: new Date().toISOString(),
    lesson: "u1-l1",
    kind: "check",
    passed,
    ...more,
  });
  const failures = [check(false), check(false), check(false)];
  await bob.json("POST", at("/progress"), { attempts: failures });
  await cy.json("POST", at("/progress"), {
    attempts: [{ ...failures[0], passed: true }, check(true, { kind: "quiz" })],
  });
  await bob.json("POST", at("/lessons/u1-l1/hints"));
  await bob.json("POST", at("/attempts"), { lessonId: "u1-l1", files: [{ path: "counter.ts", content: "// Bob's" }] });
  expect((await ada.json("GET", at("/lessons/u1-l1"))).exercise).toMatchObject({
    hints: [],
    submitted: null,
    attempted: false,
  });
  expect((await ada.json("GET", at("/progress"))).attempts).toEqual([]);
  expect(await allPages(bob, at("/progress"), "attempts")).toMatchObject([...failures, { kind: "hint" }]);

  provider.script = { "^tutor/": () => ({ paragraphs: [{ text: "A colour.", passages: [] }], inSources: false }) };
  const { calls, spentUsd } = await resting(ada, id);
  await ada.json("POST", at("/resume"), { capUsd: 0.0001 });
  expect((await ask(bob, id)).status).toBe("answered");
  expect((await ask(cy, id)).reason).toContain(`${cy.name}'s budget of $0.00 is reached`);
  expect((await ask(ada, id)).reason).toContain("The cap of");
  expect(await ada.json("GET", "/v1/me")).toMatchObject({ spentUsd });
  expect(await ada.json("GET", at("/cost"))).toMatchObject({ calls, usd: spentUsd });
  expect(await allPages(ada, at("/recording"), "calls")).toHaveLength(calls);
  const tutorUsd = (await bob.json("GET", "/v1/me")).spentUsd;
  expect(tutorUsd).toBeGreaterThan(0);

  expect(await allPages(ada, at("/members"), "members")).toMatchObject([
    { name: bob.name, done: 0, current: { number: 1 }, stuck: "3 failed checks, 1 hint", questions: 1, tutorUsd },
    { name: cy.name, done: 1, current: null, stuck: null, tutorUsd: 0 },
    { name: "operator", done: 0, current: null, lastActiveAt: null },
  ]);
  await bob.json("DELETE", at(`/members/${bob.name}`));
  expect((await bob.send("GET", at())).status).toBe(404);
});
