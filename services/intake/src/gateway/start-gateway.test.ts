import { randomUUID } from "node:crypto";
import { tallyDocs } from "@coursewright/testkit";
import { until } from "@coursewright/testkit/platform";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";
import { ensureOperatorToken, nameOf, sha256 } from "./tokens.ts";

const { bed, build, call, provider, settled, steer, submit, upload, url } = await stackForFile();

const COURSE_ROUTES = [
  ...["", "/cost", "/events", "/archive", "/recording"].map((path) => ["GET", path]),
  ["POST", "/answers", { answers: {} }],
  ["POST", "/plan", { accept: true }],
  ...["/stop", "/resume", "/refresh"].map((path) => ["POST", path, {}]),
];

async function problemOf(response) {
  expect(response.headers.get("content-type")).toContain("application/problem+json");
  const { status, detail } = await response.json();
  return `${status} ${detail}`;
}

test("no route under /v1 answers without a token", async () => {
  const others = ["/courses", "/uploads", "/estimates", "/probes", "/relay/next", "/nowhere"].map((path) => [
    "POST",
    `/v1${path}`,
  ]);
  for (const [method, path] of [
    ...COURSE_ROUTES.map(([method, path]) => [method, `/v1/courses/${randomUUID()}${path}`]),
    ...others,
  ]) {
    expect((await fetch(url + path, { method })).status, path).toBe(401);
    expect((await call(method, path, undefined, { authorization: "Bearer wrong" })).status, path).toBe(401);
  }
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
});

test("another person sees none of a course, and may not name a price or its uploads", async () => {
  await bed.db.query("INSERT INTO tokens (name, sha256) VALUES ('guest', $1)", [sha256("guest")]);
  const guest = (method, path, body) => call(method, path, body, { authorization: "Bearer guest" });
  const { id } = await build();
  for (const [method, path, body] of COURSE_ROUTES)
    expect((await guest(method, `/v1/courses/${id}${path}`, body)).status, path).toBe(404);
  expect((await (await guest("GET", "/v1/courses")).json()).courses).toEqual([]);
  expect((await guest("POST", "/v1/courses", { request: "x", price: { input: 0, output: 0 } })).status).toBe(403);
  expect((await guest("POST", "/v1/courses", { request: "x", docs: [await upload(tallyDocs())] })).status).toBe(400);
});

test.each(
  [
    [{ request: " " }, "400 request: must say what you want to learn"],
    [{ request: "x".repeat(2001) }, /^400 request: .*2000/],
    [{ request: "x", docs: ["/etc"] }, "400 docs.0: must be an http(s) URL or an upload id"],
    [{ request: "x", capUsd: 0 }, "400 capUsd: must be above 0"],
    [{ request: "x", engine: "command", command: "sh" }, /^400 .*command/],
    [{ request: "x", engine: "command" }, /^400 The command engine needs LEARN_MODEL_COMMAND/],
    [{ request: "x", engine: "replay" }, "400 The replay engine needs a recording."],
    [{ request: "x", model: "gemini-unheard-of" }, /^400 .*--price/],
    [{ request: "x", engine: "openai" }, /^400 The openai engine has no default model/],
    ["{", /^400 .*JSON/],
    [`"${"x".repeat(4_000_000)}"`, "413 The body is over the limit of 4,000,000 bytes."],
  ].map(([body, problem]) => [problem, body]),
)("refuses a bad request, spending nothing: %s", async (problem, body) => {
  expect(await problemOf(await call("POST", "/v1/courses", body))).toMatch(problem);
  expect(provider.calls).toEqual([]);
});

test("the same Idempotency-Key gives the same course, also in a race", async () => {
  const body = {
    request: "Tally \u0000 \ud800",
    docs: [await upload(tallyDocs())],
    lessons: 1,
    skipQuestions: true,
    engine: "adk",
  };
  const post = (each) => call("POST", "/v1/courses", each, { "idempotency-key": "one" });
  const responses = await Promise.all([post(body), post(body), post(body)]);
  const ids = await Promise.all(responses.map(async (response) => (await response.json()).id));

  expect(responses.map(({ status }) => status)).toEqual([202, 202, 202]);
  expect(new Set(ids).size).toBe(1);
  expect(await settled(ids[0])).toMatchObject({ status: "ready", engine: "gemini", capUsd: 5 });
  expect(provider.steps(/^intake/)).toHaveLength(1);
  expect((await post({ ...body, lessons: 2 })).status).toBe(422);
  const page = await (await call("GET", "/v1/courses?limit=1")).json();
  expect(page).toMatchObject({ courses: [{ id: ids[0] }], next: ids[0] });
  expect(await (await call("GET", `/v1/courses?after=${page.next}`)).text()).not.toContain(ids[0]);
});

test("an event stream that is picked up again misses nothing and repeats nothing", async () => {
  const id = await submit();
  const idsAfter = async (last) => {
    const response = await call(
      "GET",
      `/v1/courses/${id}/events`,
      undefined,
      last ? { "last-event-id": `${last}` } : {},
    );
    return [...(await response.text()).matchAll(/^id: (\d+)$/gm)].map(([, each]) => Number(each));
  };
  const live = await idsAfter();

  expect(live).toEqual((await settled(id)).history.map(({ seq }) => seq));
  expect(await idsAfter(live[3])).toEqual(live.slice(4));
  expect((await call("GET", `/v1/courses/${id}/events`, undefined, { "last-event-id": `${live.at(-1)}` })).status).toBe(
    204,
  );
});

test("stop allows no new call, and resume repeats none", async () => {
  const held = Promise.withResolvers();
  provider.script = { outline: (sound) => held.promise.then(() => sound) };
  const id = await submit();
  await until("the outline is asked for", () => provider.steps(/outline/).length > 0);
  await call("POST", `/v1/courses/${id}/stop`, "");
  held.resolve();

  expect(await settled(id)).toMatchObject({ status: "paused", reason: "You stopped this build.", calls: 2 });
  expect((await steer(id, "resume")).status).toBe("ready");
  expect(provider.steps()).toEqual([...new Set(provider.steps())]);
});

test("the bill by role, model and lesson adds up to the ledger", async () => {
  const { id } = await build({ lessons: 2 });
  const bill = await (await call("GET", `/v1/courses/${id}/cost`)).json();
  const [{ micros }] = await bed.db.query(
    "SELECT sum(spent_micros)::bigint AS micros FROM ledger WHERE course_id = $1",
    [id],
  );

  expect(micros).toBeGreaterThan(0);
  for (const charges of [[bill], bill.byRole, bill.byModel, bill.byLesson]) {
    expect(charges.reduce((sum, { usd }) => sum + Math.round(usd * 1e6), 0)).toBe(micros);
  }
  expect(bill.byLesson.map(({ name }) => name)).toEqual(["groundwork", "u1-l1", "u1-l2"]);
  expect(bill.outputTokens).toBe(provider.calls.reduce((sum, { billed }) => sum + billed.output, 0));
});

test("a token is made once when none is given, and only its digest is stored", async () => {
  const undone = new Error("Undo it all.");
  const made = bed.db.transaction(async (tx) => {
    await tx.query("DELETE FROM tokens");
    const token = await ensureOperatorToken(tx, undefined);
    expect(await ensureOperatorToken(tx, undefined)).toBeUndefined();
    expect(await nameOf(tx, token)).toBe("operator");
    expect(JSON.stringify(await tx.query("SELECT * FROM tokens"))).not.toContain(token);
    throw undone;
  });
  await expect(made).rejects.toBe(undone);
});
