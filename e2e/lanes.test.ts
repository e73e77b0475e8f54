import type { Lane } from "@coursewright/contracts";
import { until } from "@coursewright/testkit/platform";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";
import { inLane } from "../packages/platform/src/work/lanes.ts";

const stack = await stackForFile({ env: { LEARN_TEACHER_SLOTS: "2", LEARN_GEMINI_CONCURRENCY: "4" } });
const { bed, provider } = stack;

/** Until it is let go, the provider answers no call for these steps that mentions the batch's request. */
function holdBack(steps: string): { held: string[]; letGo: () => void } {
  const gate = Promise.withResolvers<void>();
  const held: string[] = [];
  let isOpen = false;
  provider.script = {
    async [steps](sound, { step, input }) {
      if (!isOpen && input.includes("in bulk")) await Promise.all([held.push(step), gate.promise]);
      return sound;
    },
  };
  return {
    held,
    letGo() {
      isOpen = true;
      gate.resolve();
    },
  };
}

const inBulk = (lessons: number): Promise<string> =>
  stack.submit({ request: "I want to learn Tally in bulk", lane: "batch", lessons });

test("a person's course is built whole while a batch's jobs would hold every teacher slot", async () => {
  const { held, letGo } = holdBack("^lesson/");
  const batch = await inBulk(3);
  await until("the batch is writing", () => held.length > 0);

  const own = await stack.build().finally(() => {
    expect.soft(new Set(held.map((step) => step.split("/")[1])).size).toBe(1);
    letGo();
  });
  expect(own.status).toBe("ready");
  expect((await stack.settled(batch)).status).toBe("ready");
});

test("a person's course is built whole while a batch's calls would hold the whole provider", async () => {
  const { held, letGo } = holdBack("/turn-1$");
  const batch = await inBulk(5);
  await until("the batch has its share of the provider", () => held.length >= 3);

  const own = await stack.build().finally(() => {
    expect.soft(held).toHaveLength(3);
    letGo();
  });
  expect(own.status).toBe("ready");
  expect((await stack.settled(batch)).status).toBe("ready");
});

test("what a learner asks of a batch's course takes the interactive lane, and so does all that follows", async () => {
  const { id, lastEventId } = await stack.settled(await inBulk(1));
  await stack.call("POST", `/v1/courses/${id}/reports`, { lessonId: "u1-l1", text: "The example is unclear." });
  await stack.settled(id);

  const events = await bed.db.query<{ seq: number; lane: Lane }>(
    "SELECT seq, envelope->>'lane' AS lane FROM outbox WHERE course_id = $1",
    [id],
  );
  const lanes = Object.groupBy(events, ({ seq }) => (seq <= lastEventId ? "build" : "report"));
  expect(new Set(lanes.build?.map(({ lane }) => lane))).toEqual(new Set(["batch"]));
  expect(new Set(lanes.report?.map(({ lane }) => lane))).toEqual(new Set(["interactive"]));
  expect(lanes.report?.length).toBeGreaterThan(1);
});

test("a person's statement passes all but two of a batch's, whichever services they come from", async () => {
  const ran: Lane[] = [];
  const run = async (lane: Lane): Promise<void> => {
    await inLane(bed, lane).db.transaction(async () => void ran.push(lane));
  };
  const batch = Array.from({ length: 10 }, () => run("batch"));
  await batch[0];
  const before = ran.length;
  await Promise.all([run("interactive"), ...batch]);
  expect(ran).toHaveLength(11);
  expect(ran.indexOf("interactive")).toBeLessThanOrEqual(before + 2);
});
