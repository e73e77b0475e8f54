import { ASIDES, type Finding, lessonIdOf, nextRevision } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { historyOf, loadAssignment, on } from "@coursewright/platform";
import { triagePrompt } from "../prompts/triage.ts";

/**
 * A learner's complaint goes to the teacher as a finding on the lesson as it shipped, by way of research if it lacks a
 * fact. It stays among the findings that the review of the repair must see put right. A wish for more changes nothing.
 */
export const reviewReport = on("lesson.reported", async ({ lessonId, text }, job) => {
  const shipped = await job.artifacts.need("approved-lesson", lessonId);
  const { draft, problems } = shipped;
  const history = await historyOf(job.db, job.course.id, 0, ASIDES);
  const next = nextRevision(history, lessonId);
  // A report that changes nothing uses up no revision, so each has a step key of its own.
  const attempt = history.filter(
    ({ name, payload }) => name === "lesson.reported" && lessonIdOf(payload) === lessonId,
  ).length;
  const { needs, topic } = await ask(
    job,
    triagePrompt(await loadAssignment(job.artifacts, lessonId), { ...next, attempt }, text),
  );
  if (needs === "lesson") {
    const revision = { outcome: "kept" as const, reason: "That asks for a new lesson.", topic: topic || text };
    const lesson = job.save("approved-lesson", lessonId, { ...shipped, revision });
    return job.publish("lesson.approved", { lessonId, lesson, problems: problems.length });
  }

  const complaint: Finding = {
    ...{ check: "learner-report", severity: "blocking", stage: "lesson", part: "lesson" },
    detail: `A learner reports this. If they are right, put it right; if not, make the lesson clear on the point: ${text}`,
  };
  const lacking: Finding[] = needs === "research" ? [{ ...complaint, stage: "research", detail: topic || text }] : [];
  const findings = [complaint, ...lacking, ...problems.filter(({ detail }) => detail !== "")];
  job.save("lesson-review", lessonId, { draft, round: (await job.artifacts.need("lesson", lessonId)).round, findings });
  job.publish(needs === "research" ? "research.revise" : "lesson.revise", { lessonId, draft, findings, next });
});
