import { meterService } from "@coursewright/meter";
import { A_CENT_A_CALL, askKnot, knotProvider, teacher } from "@coursewright/testkit/metering";
import { startTestbed, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, expect, test } from "vitest";
import { failureOf, tryAfter } from "./back-off.ts";
import { EngineError } from "./engines/engine.ts";
import { troubleOf } from "./trouble.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const oneSlot = teacher((job) => askKnot(job, `knot/${job.course.owner}`), 1);

async function assigned(wishes = {}) {
  const course = await bed.createCourse({ price: A_CENT_A_CALL, ...wishes });
  await course.assign(1);
  return course;
}

/** How long a call waits in all before its course is paused. */
function patienceMs(error, patience = true) {
  let total = 0;
  for (let failure = null; ; total += failure.waitMs) {
    failure = failureOf(error, failure, { retryMs: 1000, patience });
    if (tryAfter(failure).number > tryAfter(failure).of) return total;
  }
}

test.for(["transient", "rate-limit"])("an overload is waited out for over ten minutes: %s", (fault) => {
  expect(patienceMs(new EngineError(fault, "", { overloaded: true, retryAfterMs: 1000 }))).toBeGreaterThan(600_000);
});

test("a plain fault is not, nor an overload that a person sits through", () => {
  expect(patienceMs(new EngineError("transient", ""))).toBeLessThan(60_000);
  expect(patienceMs(new EngineError("transient", "", { overloaded: true }), false)).toBeLessThan(60_000);
});

test("a call that backs off holds no slot, shows at once, ends with a stop and starts anew with a resume", async () => {
  let isDown = true;
  const provider = await knotProvider({
    fault: ({ step }) => (isDown && step === "knot/ada" ? "unavailable" : undefined),
  });
  await bed.run([meterService({}), oneSlot], { ...provider.env, LEARN_RETRY_MS: "60000" });
  const course = await assigned({ owner: "ada" });
  const { text } = await until("the trouble shows", () => troubleOf(bed, course));
  expect(text).toMatch(/^The provider is overloaded \(try 2 of 12\)\. The next try is in \d+ (s|min)\. \S/);
  await (await assigned({ owner: "bob" })).idle();

  await course.stop();
  expect(await course.idle()).toMatchObject({ status: "paused" });
  expect(await troubleOf(bed, course)).toBeUndefined();
  isDown = false;
  await course.resume();
  await course.idle();
  expect(provider.calls.map(({ step }) => step)).toEqual(["knot/ada", "knot/bob", "knot/ada"]);
});

test("a call that hangs shows as slow, outlives a stop, and is sent again after the resume", async () => {
  const provider = await knotProvider({
    fault: () => (provider.calls.some(({ fault }) => fault) ? undefined : "hang"),
  });
  const replica = await bed.run([meterService({}), oneSlot], { ...provider.env, LEARN_MODEL_TIMEOUT_MS: "8000" });
  const course = await assigned();
  expect(await until("the trouble shows", () => troubleOf(replica, course))).toEqual({
    text: expect.stringMatching(/^The provider has not answered for \d+ s \(try 1 of 6\)\.$/),
    isSilent: true,
  });
  await until("the provider has the call", () => provider.calls.length > 0);
  await course.stop();
  await course.resume();
  await course.idle();
  expect(provider.calls).toHaveLength(2);
  expect(bed.logs.filter(({ reason }) => reason === "A stuck call was abandoned.")).toHaveLength(1);
});

test("relayed requests that nobody answers hold no slot", async () => {
  const provider = await knotProvider();
  await bed.run([meterService({}), oneSlot], provider.env);
  for (const _ of [1, 2]) await assigned({ engine: "relay" });
  await (await assigned()).idle();
  expect(provider.calls).toHaveLength(1);
  expect(await bed.db.query("SELECT 1 FROM journal WHERE relay_request IS NOT NULL")).toHaveLength(2);
  expect(await bed.db.query("SELECT 1 FROM inbox WHERE lease IS NOT NULL")).toEqual([]);
});
