import { CourseSummary, NewToken } from "@coursewright/contracts";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { Gateway } from "./gateway.ts";

const stack = await stackForFile();
const { id } = await stack.build();
const address = { url: stack.url, token: TOKEN };
const gateway = new Gateway(address, async () => address);
const Id = z.object({ id: z.uuid() });
const QUESTION = { lessonId: "u1-l1", question: "Why?" };
afterEach(() => vi.restoreAllMocks());

/** The next request reaches the server, and a proxy then loses its answer. */
function loseAnswer(meanwhile = async () => {}) {
  const real = fetch;
  vi.spyOn(globalThis, "fetch").mockImplementationOnce(async (...request) => {
    await (await real(...request)).text();
    await meanwhile();
    return new Response("Bad Gateway", { status: 502 });
  });
}

async function countOf(name) {
  return (await stack.bed.db.query("SELECT 1 FROM outbox WHERE name = $1", [name])).length;
}

describe("a request whose answer is lost", () => {
  test.for([
    ["tutor", QUESTION, "tutor.asked"],
    ["reports", { lessonId: "u1-l1", text: "The example is unclear." }, "lesson.reported"],
    ["refresh", { check: true }, "refresh.requested"],
  ])("takes effect once: %s", async ([route, body, event]) => {
    const before = await countOf(event);
    loseAnswer(() => stack.settled(id));
    await gateway.post(`/courses/${id}/${route}`, body, Id);
    await stack.settled(id);
    expect(await countOf(event)).toBe(before + 1);
  });

  test("gets the first one's answer, an empty one too", async () => {
    const other = await stack.submit({ engine: "relay" });
    loseAnswer();
    await expect(gateway.change("DELETE", `/courses/${other}`, {}, z.null())).resolves.toBeNull();
  });

  test("is not run again after the server failed in the middle of it", async () => {
    const before = await countOf("tutor.asked");
    loseAnswer(() =>
      stack.bed.db.query("UPDATE keyed_requests SET status = NULL, created_at = now() - interval '1 minute'"),
    );
    await expect(gateway.post(`/courses/${id}/tutor`, QUESTION, Id)).rejects.toThrow("may have taken effect");
    await stack.settled(id);
    expect(await countOf("tutor.asked")).toBe(before + 1);
  });

  test("leaves no token in the database", async () => {
    loseAnswer();
    await expect(gateway.post("/tokens", { name: "ada" }, NewToken)).rejects.toThrow("Renew it");
    expect(await stack.bed.db.query("SELECT 1 FROM keyed_requests WHERE answer LIKE '%cw\\_%'")).toEqual([]);
  });
});

test("a key stands for one request, also in a race, and a refusal does not use it up", async () => {
  const ask = (body) => gateway.post(`/courses/${id}/tutor`, body, Id, { "idempotency-key": "one" });
  await expect(ask({ ...QUESTION, lessonId: "u9-l9" })).rejects.toMatchObject({ status: 404 });
  const [first, second] = await Promise.all([ask(QUESTION), ask(QUESTION)]);
  expect(second).toEqual(first);
  await expect(ask({ ...QUESTION, question: "How?" })).rejects.toMatchObject({ status: 422 });
});

test("the same body with no key is the same course while it is under way, and a key of its own builds anew", async () => {
  const body = { request: "Learn knots", engine: "relay" };
  const start = async (headers) =>
    CourseSummary.parse(await (await stack.call("POST", "/v1/courses", body, headers)).json()).id;
  const [first, ...others] = await Promise.all([start(), start(), start()]);
  expect(others).toEqual([first, first]);

  await gateway.steer(first, "stop", {});
  const anew = [await start(), await start({ "idempotency-key": "a" }), await start({ "idempotency-key": "b" })];
  expect(new Set([first, ...anew]).size).toBe(4);
});
