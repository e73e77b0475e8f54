import { milestonesOf, standingOf } from "@coursewright/contracts";
import { historyOf, type Job, on } from "@coursewright/platform";
import { startLesson } from "./hand-out-lessons.ts";

export const countApproved = on("lesson.approved", async (_, job) => tally(job));
export const countFailed = on("lesson.failed", async (_, job) => tally(job));

/** Decided inside the commit, so that when the last two lessons end at once, exactly one of them ends the course. */
async function tally(job: Job): Promise<void> {
  const approved = await job.artifacts.latest("approved-plan");
  job.atCommit(async (tx, publish) => {
    const { status, lessons } = standingOf(await historyOf(tx, job.course.id));
    const all = [...lessons.values()];
    if (status === "ready" || status === "failed") return;
    const isOpen = (state = ""): boolean => state !== "ready" && state !== "failed";
    const next = approved && milestonesOf(approved.value.plan).find(({ id }) => isOpen(lessons.get(id)?.state));
    if (next && lessons.get(next.id)?.state === "queued") return startLesson(publish, approved, next.id);
    if (all.some(({ state }) => isOpen(state))) return;
    if (all.some(({ state }) => state === "ready")) publish("course.ready", {});
    else publish("course.failed", { reason: `No lesson could be written. ${all[0]?.reason}` });
  });
}
