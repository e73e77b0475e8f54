import {
  ASIDES,
  DocsChoice,
  type Finding,
  isStaleFact,
  nextRevision,
  type RefreshReport,
  replacedBy,
  STALE_FACT,
  type StaleFact,
  UploadId,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import { dropJobs, historyOf, type Job, on } from "@coursewright/platform";
import { storeShelf } from "../library/shelf.ts";
import type { StaleClaim } from "./compare-claims.ts";
import { readAgain } from "./read-again.ts";
import { type Contents, contentsBefore, keepReplacedDocs } from "./replaced.ts";
import { restoreLesson } from "./restore-lesson.ts";
import { type Fact, type LessonStock, takeStock } from "./take-stock.ts";
import { undoRefresh } from "./undo-refresh.ts";
import { whyHeld } from "./why-held.ts";

const SUCCESSORS_SHOWN = 4;

/** Reads the docs again and sends back only the lessons that cite a fact that changed. It makes no model call itself. */
export const refreshCourse = on("refresh.requested", async ({ check, confirm, undo, ...choice }, job) => {
  if (undo) return undoRefresh(job, undo);
  const now: Contents = {
    research: await job.artifacts.latestByKey("vetted-research"),
    lessons: await job.artifacts.latestByKey("approved-lesson"),
  };
  const cited = [...now.research.values()].flatMap(({ passages }) => passages.map(({ source }) => source));
  const { before, shelf, unchecked } = await readAgain(job, choice, cited);
  const unread = new Set(unchecked.map(({ source }) => source));
  const { research, lessons } = takeStock(now, await rebuiltEarlier(job), { pages: shelf.pages, unread });

  const held = confirm ? null : whyHeld(lessons.flatMap(({ shippedFacts }) => shippedFacts));
  const isApplied = !check && held === null;
  const facts = [...new Set(lessons.flatMap((lesson) => lesson.facts))];
  const restorable = lessons.filter(({ isRestored }) => isRestored).map(({ id }) => id);
  const found: RefreshReport = {
    facts: facts.length,
    stale: facts.flatMap((fact) => staleFactOf(fact, lessons)),
    unchecked,
    uploads: choice.docs.filter((doc) => UploadId.safeParse(doc).success).length,
    restorable,
    held,
    rebuilt: isApplied ? lessons.filter((lesson) => staleIn(lesson).length > 0).map(({ id }) => id) : [],
    restored: isApplied ? restorable : [],
    undid: null,
  };
  const report = job.save("refresh", WHOLE_COURSE, found);
  job.publish("refresh.compared", { report, docs: isApplied ? choice : undefined });
  if (!isApplied) return;

  const read = { version: shelf.version, pagesRead: shelf.pages.length, pagesSkipped: shelf.skipped };
  for (const [key, each] of research) job.save("vetted-research", key, { ...each, ...read });
  job.atCommit((tx) => storeShelf(tx, job.course.id, shelf));
  const replaced = replacedBy(found);
  if (replaced.length === 0) return;
  if (before) await keepReplacedDocs(job, report, { choice: DocsChoice.parse(job.course.options), shelf: before });
  // A repair that once died would otherwise be revived by the next resume, and overwrite this.
  job.atCommit((tx) => dropJobs(tx, job.course.id, replaced));
  for (const lesson of lessons) if (replaced.includes(lesson.id)) await replace(job, lesson);
});

async function rebuiltEarlier(job: Job): Promise<Contents[]> {
  const reports = (await job.artifacts.versions("refresh")).filter(({ value }) => value.rebuilt.length > 0);
  return Array.fromAsync(reports, async ({ id, value: { rebuilt } }) => {
    const { research, lessons } = await contentsBefore(job, id);
    return { research, lessons: new Map([...lessons].filter(([lessonId]) => rebuilt.includes(lessonId))) };
  });
}

/** Until a rebuilt lesson takes its place, if one ever does, the shipped one names its stale facts at its top. */
async function replace(job: Job, stock: LessonStock): Promise<void> {
  const { id: lessonId, lesson, isRestored } = stock;
  const stale = staleIn(stock);
  const marked = {
    ...lesson,
    problems: [...lesson.problems.filter((each) => !isStaleFact(each)), ...stale.map(noticeOf)],
  };
  if (isRestored) restoreLesson(job, lessonId, marked);
  else job.save("approved-lesson", lessonId, marked);
  if (stale.length === 0) return;
  const next = nextRevision(await historyOf(job.db, job.course.id, 0, ASIDES), lessonId);
  job.publish("research.revise", { lessonId, draft: lesson.draft, findings: stale.map(findingOf), next });
}

function staleIn({ facts }: LessonStock): StaleClaim[] {
  return facts.flatMap(({ stale }) => stale ?? []);
}

function staleFactOf(fact: Fact, lessons: LessonStock[]): StaleFact[] {
  if (!fact.stale) return [];
  const citers = lessons.filter(({ facts }) => facts.includes(fact)).map(({ id }) => id);
  return [{ text: fact.claim.text, state: fact.stale.state, source: fact.stale.source, lessons: citers }];
}

function staleFinding(detail: string): Finding {
  return { check: STALE_FACT, severity: "blocking", stage: "research", part: "lesson", detail };
}

function noticeOf({ claim }: StaleClaim): Finding {
  return staleFinding(`The docs no longer say: "${claim.text}"`);
}

function findingOf({ claim, successors }: StaleClaim): Finding {
  const ids = successors.slice(0, SUCCESSORS_SHOWN).map(({ id }) => id);
  const now = ids.length > 0 ? `Its section now reads as in ${ids.join(", ")}.` : "Its section is gone.";
  return staleFinding(
    `The docs have changed, and the claim ${claim.id} is withdrawn: "${claim.text}" ${now} Whatever rests on it must say what holds now.`,
  );
}
