import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider, steer } = await stackForFile();

const REPORT = { lessonId: "u1-l1", text: "It is unclear." };
const clearer = (sound) => ({ ...sound, steps: [{ ...sound.steps[0], task: `${sound.steps[0].task} That is all.` }] });

test("a repair that breaks the exercise takes nothing away and says so, and a later sound one ships", async () => {
  const built = await buildLessons({ review: false });
  provider.script = {
    "/mend$": (sound) => ({ ...clearer(sound), edits: [{ path: "../x.ts", find: null, replace: "x" }] }),
  };
  const kept = await steer(built.id, "reports", REPORT);

  expect(kept.files).toEqual(built.files);
  const revision = { outcome: "kept", reason: "In the new version, the exercise failed its checks." };
  expect(kept).toMatchObject({ status: "ready", lessons: [{ state: "ready", problems: [], revision }] });

  provider.script = {
    "/mend$": (sound) => ({ ...clearer(sound), edits: [{ path: "../x.ts", find: null, replace: "" }] }),
  };
  const revised = await steer(built.id, "reports", REPORT);
  expect(revised.lessonFile(1)).toContain("That is all.");
  expect(revised.lessons[0].revision).toEqual({ outcome: "revised", reason: null });
});

test("a wish for a new lesson pays for no repair, and a missing fact goes back to research", async () => {
  const built = await buildLessons({ review: false });
  provider.script = { "/triage$": () => ({ needs: "lesson", topic: "Joins" }) };
  const wished = await steer(built.id, "reports", REPORT);
  expect([wished.lessons[0].revision.topic, provider.steps(/mend/), wished.files]).toEqual(["Joins", [], built.files]);

  provider.script = { "/triage$": () => ({ needs: "research", topic: "amber history" }) };
  await steer(built.id, "reports", REPORT);
  expect(provider.request("research/u1-l1/r1/a1/area-1/turn-1").input).toContain("amber history");
});
