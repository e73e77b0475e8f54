import assert from "node:assert/strict";
import { scriptedModel } from "@coursewright/testkit";
import type { FaultName } from "@coursewright/testkit/providers";
import { IN_JAVASCRIPT } from "../compose/in-javascript.ts";
import type { Cluster } from "./cluster.ts";
import { scheduleOf } from "./schedule.ts";
import { CAP_USD, type Outcome, PRICE, takeCourse } from "./take-course.ts";

/**
 * The step has its reply, and this request was sent after it or was never journaled. A reply alone proves nothing: that of a
 * worker who stalled past its lease may arrive while its successor's request is on the way.
 */
const BOUGHT_AGAIN = `SELECT 1 FROM journal WHERE course_id::text = $1 AND step = $2 AND call IS NOT NULL
  AND (open_hold IS NOT NULL OR sends < $3)`;

/** With no seed, nothing disturbs it. Throws if a call was bought twice, or the provider's own count passed the cap. */
export async function runSeed(cluster: Cluster, seed?: number, tell = (_what: string): void => {}): Promise<Outcome> {
  const { provider, db } = cluster;
  const failing: FaultName[] = [];
  const schedule = seed === undefined ? [] : scheduleOf(seed, cluster, failing);
  let [moment, landed, courseId] = [0, Promise.resolve<unknown>(undefined), ""];
  function onMove(): void {
    for (const { what, land } of schedule.filter((fault) => fault.moment === moment)) {
      tell(`${what} at ${moment}`);
      landed = landed.then(land);
    }
    moment++;
  }

  provider.reset();
  const twice: string[] = [];
  const asked = new Map<string, number>();
  provider.fault = () => {
    onMove();
    return failing.shift();
  };
  provider.script = {
    async ""(_, request) {
      const { step } = request;
      const times = (asked.get(step) ?? 0) + 1;
      asked.set(step, times);
      if ((await db.query(BOUGHT_AGAIN, [courseId, step, times]).catch(() => [])).length > 0) twice.push(step);
      return scriptedModel(IN_JAVASCRIPT)(request);
    },
  };
  const onCourse = (id: string): void => {
    courseId = id;
  };
  const outcome = await takeCourse(cluster, { onMove, onCourse }).finally(() => landed);

  const billed =
    provider.calls.reduce(
      (sum, { billed: { input, output } }) => sum + input * PRICE.input + output * PRICE.output,
      0,
    ) / 1e6;
  assert.deepEqual(twice, [], "a finished call was bought again");
  assert.ok(billed <= CAP_USD, `the provider counts $${billed}`);
  assert.ok(
    billed <= outcome.bill.usd + outcome.bill.heldUsd + 1e-4,
    `the provider counts $${billed}, and the ledger less`,
  );
  return outcome;
}

export function expectUnharmed(outcome: Outcome, undisturbed: Outcome): void {
  assert.deepEqual(outcome.files, undisturbed.files);
  if (!outcome.wasUnsure) assert.deepEqual(outcome.log, undisturbed.log);
  for (const line of undisturbed.log) assert.ok(outcome.log.includes(line), `the log lacks "${line}"`);
}
