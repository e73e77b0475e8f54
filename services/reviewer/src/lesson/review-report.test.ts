import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider, steer } = await stackForFile();

const REPORT = { lessonId: "u1-l1", text: "It is unclear." };
const clearer = (lesson) => ({ ...lesson, explanation: `${lesson.explanation} That is all.` });

test("a repair that breaks the exercise takes nothing away and says so, and a later sound one ships", async () => {
  const built = await buildLessons({ review: false });
  provider.script = {
    "/repair$": (lesson) => ({
      ...clearer(lesson),
      exercise: { ...lesson.exercise, files: [{ path: "../x.ts", content: "" }] },
    }),
  };
  const kept = await steer(built.id, "reports", REPORT);

  expect(kept.files).toEqual(built.files);
  const revision = { outcome: "kept", reason: "In the new version, the exercise failed its checks." };
  expect(kept).toMatchObject({ status: "ready", lessons: [{ state: "ready", problems: [], revision }] });

  provider.script = { "/repair$": clearer };
  const revised = await steer(built.id, "reports", REPORT);
  expect(revised.lessonFile(1)).toContain("That is all.");
  expect(revised.lessons[0].revision).toEqual({ outcome: "revised", reason: null });
});
