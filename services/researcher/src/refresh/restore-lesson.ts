import type { ApprovedLesson } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";

/** Ships an earlier version of a lesson again. */
export function restoreLesson(job: Job, lessonId: string, earlier: ApprovedLesson): void {
  const lesson = job.save("approved-lesson", lessonId, { ...earlier, revision: { outcome: "restored", reason: null } });
  job.publish("lesson.approved", { lessonId, lesson, problems: earlier.problems.length });
}
