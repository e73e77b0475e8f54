import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Artifact, type ArtifactKind, FIRST_ROUND, type Finding, WHOLE_COURSE } from "@coursewright/contracts";
import { artifactsOf, commitToCourse, type Platform } from "@coursewright/platform";
import type { TestCourse } from "@coursewright/testkit/platform";
import { insertArtifact } from "../packages/platform/src/store/artifacts.ts";
import { MAX_TRIES } from "../services/reviewer/src/tries.ts";
import type { GoodWork } from "./good-work.ts";

/** Hands one piece of work to the real reviewer, and returns the findings of its first review. */
export async function reviewCase(
  platform: Platform,
  course: TestCourse,
  work: GoodWork,
  name: string,
): Promise<Finding[]> {
  const round = FIRST_ROUND;
  const lesson = work.lessons[name];
  await commitToCourse(platform, course, async (tx, publish) => {
    async function save<Kind extends ArtifactKind>(
      kind: Kind,
      value: Artifact<Kind>,
      key = WHOLE_COURSE,
    ): Promise<string> {
      const id = randomUUID();
      await insertArtifact(tx, course.id, kind, { id, key, value });
      return id;
    }
    await save("brief", work.brief);
    const research = { ...work.research, round };
    if (name === "research")
      return publish("research.drafted", { draft: await save("research", research), lessonId: null });
    await save("vetted-research", research);
    if (name === "plan") return publish("curriculum.drafted", { draft: await save("plan", { ...work.plan, round }) });
    if (!lesson) throw new Error(`The good work has no ${name}.`);
    await save("approved-plan", { plan: work.plan, problems: [], advice: [] });
    // As a last try, no shortcutter is asked. It finds something in most lessons, which would count as a catch or an alarm.
    publish("lesson.drafted", {
      lessonId: name,
      draft: await save("lesson", { round: { ...round, attempt: MAX_TRIES + 1 }, lesson }, name),
    });
  });

  const artifacts = artifactsOf(platform.db, course.id);
  const kind = lesson ? "lesson-review" : name === "plan" ? "plan-review" : "research-review";
  for (;;) {
    const [review] = await artifacts.versions(kind, lesson && name);
    if (review) return review.value.findings;
    const halt = (await course.history()).find((event) => /\.(failed|paused)$/.test(event.name));
    if (halt && "reason" in halt.payload) throw new Error(`The review of ${name} did not end. ${halt.payload.reason}`);
    await sleep(500);
  }
}
