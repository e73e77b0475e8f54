import { ASIDES, type Finding, nextRevision } from "@coursewright/contracts";
import { historyOf, on } from "@coursewright/platform";

/**
 * A learner's complaint goes to the teacher as a finding on the lesson as it shipped, with the problems that it already
 * had. It stays among the findings that the review of the repair must see put right.
 */
export const reviewReport = on("lesson.reported", async ({ lessonId, text }, job) => {
  const { draft, problems } = await job.artifacts.need("approved-lesson", lessonId);
  const { round } = await job.artifacts.need("lesson", lessonId);
  const complaint: Finding = {
    check: "learner-report",
    severity: "blocking",
    stage: "lesson",
    part: "lesson",
    detail: `A learner reports this. If they are right, put it right; if not, make the lesson clear on the point: ${text}`,
  };
  const findings = [complaint, ...problems];
  job.save("lesson-review", lessonId, { draft, round, findings });
  const next = nextRevision(await historyOf(job.db, job.course.id, 0, ASIDES), lessonId);
  job.publish("lesson.revise", { lessonId, draft, findings, next });
});
