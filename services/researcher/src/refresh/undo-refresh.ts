import { RefreshReport, replacedBy, WHOLE_COURSE } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";
import { storeShelf } from "../library/shelf.ts";
import { contentsBefore, loadReplacedDocs } from "./replaced.ts";
import { restoreLesson } from "./restore-lesson.ts";

/** Brings back the lessons, facts and docs that a refresh replaced. */
export async function undoRefresh(job: Job, refreshId: string): Promise<void> {
  const undone = await job.artifacts.byId("refresh", refreshId);
  const restored = replacedBy(undone);
  const before = await contentsBefore(job, refreshId);
  for (const [key, now] of await job.artifacts.latestByKey("vetted-research")) {
    if (key !== WHOLE_COURSE && !restored.includes(key)) continue;
    const research = before.research.get(key) ?? { ...now, claims: [], passages: [], dropped: [] };
    job.save("vetted-research", key, { ...research, claimsMade: now.claimsMade });
  }

  const replaced = await loadReplacedDocs(job.db, refreshId);
  if (replaced) job.atCommit((tx) => storeShelf(tx, job.course.id, replaced.shelf));
  const done = { facts: undone.facts, stale: [], unchecked: [], rebuilt: [], restored, undid: refreshId };
  const report = job.save("refresh", WHOLE_COURSE, RefreshReport.parse(done));
  job.publish("refresh.compared", { report, docs: replaced?.choice });
  for (const [id, lesson] of before.lessons) if (restored.includes(id)) restoreLesson(job, id, lesson);
}
