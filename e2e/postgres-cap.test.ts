import { NO_USAGE, type Reservation } from "@coursewright/contracts";
import { meterService } from "@coursewright/meter";
import { castFor } from "@coursewright/models";
import { checkCapHolds } from "@coursewright/testkit/cap-property";
import { A_CENT_A_CALL, ledgerOf } from "@coursewright/testkit/metering";
import { startTestbed, type TestCourse } from "@coursewright/testkit/platform";
import { startPostgres } from "@coursewright/testkit/postgres";
import { afterAll, afterEach, expect, test } from "vitest";

const postgres = await startPostgres();
const bed = await startTestbed(postgres.url);
await bed.db.query("INSERT INTO tokens (name, sha256, budget_micros) VALUES ('ada', '', 15000)");
afterEach(bed.reset);
afterAll(() => bed.close().finally(postgres.stop));

function holdACent(course: TestCourse, holdId: string): Promise<Reservation> {
  return bed.bus.request("meter.reserve", {
    holdId,
    courseId: course.id,
    step: holdId,
    role: "teacher",
    lessonId: "u1-l1",
    optional: false,
    cast: castFor(course.options, {}),
    inputTokens: 0,
    outputTokens: 1000,
    lifetimeMs: 600_000,
  });
}

test.each([
  { limit: "a course's cap", courses: 1, capUsd: 0.015, env: {} },
  { limit: "the daily cap", courses: 8, capUsd: 5, env: { LEARN_DAILY_CAP_USD: "0.015" } },
  { limit: "a provider's limit", courses: 8, capUsd: 5, env: { LEARN_GEMINI_CONCURRENCY: "1" } },
  { limit: "a person's budget", courses: 8, capUsd: 5, env: {}, owner: "ada" },
])("when $limit fits one call and eight start at once over two meters, one runs", async (row) => {
  const { courses, capUsd, env, owner = "operator" } = row;
  await Promise.all([bed.run([meterService(env)]), bed.run([meterService(env)])]);
  const all = await Promise.all(
    Array.from({ length: courses }, () => bed.createCourse({ price: A_CENT_A_CALL, capUsd, owner })),
  );
  const callers = Array.from({ length: 8 / courses }, () => all).flat();

  for (let round = 0; round < 10; round++) {
    const replies = await Promise.all(callers.map((course, call) => holdACent(course, `${round}/${call}`)));
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 10_000 });
    const winner = replies.findIndex(({ outcome }) => outcome === "granted");
    expect(replies.toSpliced(winner, 1).map(({ outcome }) => outcome)).toEqual(Array(7).fill("wait"));
    await bed.bus.request("meter.settle", { holdId: `${round}/${winner}`, usage: NO_USAGE });
  }
});

test("under parallel calls, two meters, crashes and time-outs, the bill exceeds neither the cap nor the ledger", async () => {
  const tally = await checkCapHolds(bed, 20);
  expect(Object.entries(tally).filter(([, count]) => count === 0)).toEqual([]);
}, 600_000);
