import { randomUUID } from "node:crypto";
import { type DeadLetter, DeadLetterPage, type Envelope, EVENT_VERSION } from "@coursewright/contracts";
import { until } from "@coursewright/testkit/platform";
import { stackForFile } from "@coursewright/testkit/stack";
import { connect } from "nats";
import { afterEach, expect, test } from "vitest";

const stack = await stackForFile();
const { bed, provider } = stack;
afterEach(() => bed.db.query("DELETE FROM dead_letters"));

async function page(query = ""): Promise<DeadLetterPage> {
  return DeadLetterPage.parse(await (await stack.call("GET", `/v1/dead-letters${query}`)).json());
}

function letters(count: number): Promise<DeadLetter[]> {
  return until(`there are ${count} dead letters`, async () => {
    const { deadLetters } = await page();
    return deadLetters.length === count && deadLetters;
  });
}

const retry = (letter: DeadLetter | undefined): Promise<Response> =>
  stack.call("POST", `/v1/dead-letters/${letter?.id}/retry`);

async function sendToIntake(...messages: string[]): Promise<void> {
  const { host, username } = new URL(bed.natsUrl);
  const bus = await connect({ servers: host, token: username });
  for (const text of messages) await bus.jetstream().publish("events.interactive.course.requested", text);
  await bus.close();
}

function refuse(): never {
  throw new Error("The provider will not have it.");
}

test("a lesson that died is listed and counted, and a retry finishes its course", async () => {
  provider.script = { "^lesson/": refuse };
  const { id } = await stack.build();
  const [letter] = await letters(1);
  expect(letter).toMatchObject({ service: "teacher", event: "lesson.assigned", courseId: id, lessonId: "u1-l1" });
  expect(letter?.reason).toContain("The provider will not have it.");
  const metrics = await (await fetch(`${stack.url}/metrics`)).text();
  expect(metrics).toContain('coursewright_dead_letters{service="teacher"} 1\n');
  expect(metrics).toContain(
    `coursewright_model_calls_total{role="teacher",engine="gemini"} ${provider.steps(/^lesson/).length}\n`,
  );
  expect(metrics).toContain("# TYPE coursewright_job_duration_seconds histogram");

  provider.script = {};
  expect((await retry(letter)).status).toBe(204);
  expect(await stack.settled(id)).toMatchObject({ status: "ready", lessons: [{ state: "ready" }] });
  expect((await page()).deadLetters).toEqual([]);
  expect((await retry(letter)).status).toBe(404);

  // This stack has no sandbox, so an attempt dies.
  const files = [{ path: "counter.ts", content: "// mine" }];
  await stack.call("POST", `/v1/courses/${id}/attempts`, { lessonId: "u1-l1", files });
  const [aside] = await letters(1);
  expect((await retry(aside)).status).toBe(204);
  await until("the attempt has died again", async () => (await letters(1))[0]?.id !== aside?.id);
  // It is retried alone, without resuming the course.
  expect((await stack.settled(id)).events.filter((name) => name === "course.resumed")).toHaveLength(1);
});

test("a retry does not undo its owner's stop", async () => {
  provider.script = { "^intake/": refuse };
  const { id } = await stack.build();
  await stack.steer(id, "stop");
  const refusal = await retry((await letters(1))[0]);
  expect([refusal.status, await refusal.text()]).toEqual([409, expect.stringContaining("stopped the course")]);
  expect((await page()).deadLetters).toHaveLength(1);
});

test("a malformed message is listed once and by pages, cannot be retried, and can be discarded", async () => {
  await sendToIntake("not JSON \0");
  await letters(1);
  await sendToIntake("not JSON \0", "x".repeat(20_000));
  const [first, second] = await letters(2);
  expect(first).toMatchObject({ service: "intake", event: null, courseId: null, excerpt: "not JSON \0" });
  expect(second?.excerpt).toHaveLength(200);
  const { deadLetters, next } = await page("?limit=1");
  expect([deadLetters, await page(`?limit=1&after=${next}`)]).toEqual([[first], { deadLetters: [second], next: null }]);

  expect(await (await retry(first)).json()).toMatchObject({ status: 409, detail: expect.stringContaining("not JSON") });
  const discard = async (id: unknown): Promise<number> => (await stack.call("DELETE", `/v1/dead-letters/${id}`)).status;
  expect([await discard(first?.id), await discard(first?.id), await discard("9".repeat(30))]).toEqual([204, 404, 400]);
  expect((await page()).deadLetters).toEqual([second]);
});

test("an event from a newer release is refused by name, kept whole, and handled after an upgrade", async () => {
  provider.script = { "^intake/": refuse };
  const course = await bed.createCourse();
  const event = { id: randomUUID(), name: "course.requested", courseId: course.id, owner: course.owner } as const;
  const known: Envelope = { ...event, version: EVENT_VERSION, lane: "interactive", traceparent: "", payload: {} };
  const newer = JSON.stringify({ ...known, version: EVENT_VERSION + 1, payload: { more: "x".repeat(20_000) } });
  const store = "INSERT INTO outbox (id, course_id, name, envelope) VALUES ($1, $2, $3, $4::text::json)";
  await bed.db.query(store, [event.id, course.id, event.name, newer]);
  const assign = "INSERT INTO inbox (event_id, service, course_id, published_at) VALUES ($1, 'intake', $2, $3)";
  await bed.db.query(assign, [event.id, course.id, "infinity"]);
  await sendToIntake(newer);

  const [letter] = await letters(1);
  expect(letter?.reason).toMatch(/^A newer Coursewright sent this event \(version \d+; this one reads \d+\)/);
  expect((await retry(letter)).status).toBe(409);
  expect(await bed.db.query("SELECT message FROM dead_letters")).toEqual([{ message: newer }]);
  expect(provider.calls).toEqual([]);

  // After an upgrade, the stored event is of a version that the services read.
  await bed.db.query("UPDATE outbox SET envelope = $2::text::json WHERE id = $1", [event.id, JSON.stringify(known)]);
  await bed.db.query("UPDATE dead_letters SET message = $1::text::json", [JSON.stringify(JSON.stringify(known))]);
  expect((await retry(letter)).status).toBe(204);
  await course.idle();
  expect(provider.steps()).toEqual([expect.stringMatching(/^intake\//)]);
});

test("only the operator may list, retry or discard", async () => {
  const made = await stack.call("POST", "/v1/tokens", { name: "ada", budgetUsd: 1 });
  const headers = { authorization: `Bearer ${((await made.json()) as { token: string }).token}` };
  for (const [method, path] of [
    ["GET", ""],
    ["POST", "/1/retry"],
    ["DELETE", "/1"],
  ] as const) {
    expect((await stack.call(method, `/v1/dead-letters${path}`, undefined, headers)).status).toBe(403);
  }
});
