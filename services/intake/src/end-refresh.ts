import { standingOf } from "@coursewright/contracts";
import { on } from "@coursewright/platform";
import { buildHistory } from "./courses/build-history.ts";
import { storeDocs } from "./courses/store-options.ts";

/** A course's docs change only once a refresh has been applied. With no lesson to rebuild, that is its end. */
export const endRefresh = on("refresh.compared", async ({ docs }, job) => {
  job.atCommit(async (tx, publish) => {
    if (docs) await storeDocs(tx, job.course.id, docs);
    const { stage, lessons } = standingOf(await buildHistory(tx, job.course.id));
    const isSettled = [...lessons.values()].every(({ state }) => state === "ready" || state === "failed");
    if (stage !== "done" && isSettled) publish("course.ready", {});
  });
});
