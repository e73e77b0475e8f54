import {
  type ApprovedLesson,
  type Finding,
  RefreshReport,
  type StaleFact,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import { citedIds } from "@coursewright/course/markdown";
import { on } from "@coursewright/platform";
import { storeShelf } from "../library/shelf.ts";
import { compareClaims, type StaleClaim } from "./compare-claims.ts";
import { readAgain } from "./read-again.ts";

const SUCCESSORS_SHOWN = 4;

/** Reads the docs again and sends back only the lessons that cite a fact that changed. It makes no model call itself. */
export const refreshCourse = on("refresh.requested", async ({ docs, check }, job) => {
  const researches = await job.artifacts.latestByKey("vetted-research");
  const lessons = await job.artifacts.latestByKey("approved-lesson");
  const cited = [...researches.values()].flatMap(({ passages }) => passages.map(({ source }) => source));
  const { shelf, unchecked } = await readAgain(job, { docs, brief: await job.artifacts.need("brief"), cited });
  const unread = new Set(unchecked.map(({ source }) => source));

  let facts = 0;
  const stale: (StaleClaim & { lessons: string[] })[] = [];
  for (const [key, before] of researches) {
    const citers = (claimId: string): string[] =>
      [...lessons]
        .filter(([id, lesson]) => (key === WHOLE_COURSE || key === id) && claimsCitedIn(lesson).includes(claimId))
        .map(([id]) => id);
    const compared = compareClaims(before, shelf.pages, unread);
    facts += before.claims.filter(({ id }) => citers(id).length > 0).length;
    stale.push(
      ...compared.stale
        .map((each) => ({ ...each, lessons: citers(each.claim.id) }))
        .filter((each) => each.lessons.length > 0),
    );
    const read = { version: shelf.version, pagesRead: shelf.pages.length, pagesSkipped: shelf.skipped };
    if (!check) job.save("vetted-research", key, { ...compared.research, ...read });
  }

  const rebuilt = check ? [] : [...new Set(stale.flatMap((each) => each.lessons))].sort();
  const found = RefreshReport.parse({ facts, stale: stale.map(factOf), unchecked, rebuilt });
  const report = job.save("refresh", WHOLE_COURSE, found);
  job.publish("refresh.compared", { report });
  if (!check) job.atCommit((tx) => storeShelf(tx, job.course.id, shelf));
  for (const lessonId of rebuilt) {
    const { draft } = await job.artifacts.need("approved-lesson", lessonId);
    const { round } = await job.artifacts.need("lesson", lessonId);
    const findings = stale.filter((each) => each.lessons.includes(lessonId)).map(findingOf);
    job.publish("research.revise", { lessonId, draft, findings, next: { revision: round.revision + 1, attempt: 1 } });
  }
  if (rebuilt.length === 0) job.publish("course.ready", {});
});

function claimsCitedIn({ explanation, example, exercise }: ApprovedLesson): string[] {
  return [explanation, example?.intro, example?.walkthrough, exercise?.task].flatMap((text) => citedIds(text ?? ""));
}

function factOf({ claim, state, source, lessons }: StaleClaim & { lessons: string[] }): StaleFact {
  return { text: claim.text, state, source, lessons };
}

function findingOf({ claim, successors }: StaleClaim): Finding {
  const ids = successors.slice(0, SUCCESSORS_SHOWN).map(({ id }) => id);
  const now = ids.length > 0 ? `Its section now reads as in ${ids.join(", ")}.` : "Its section is gone.";
  return {
    check: "stale-fact",
    severity: "blocking",
    stage: "research",
    part: "explanation",
    detail: `The docs have changed, and the claim ${claim.id} is withdrawn: "${claim.text}" ${now} Whatever rests on it must say what holds now.`,
  };
}
