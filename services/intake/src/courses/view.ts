import {
  type ApprovedPlan,
  type Course,
  type CourseSummary,
  type CourseView,
  lacksDocs,
  lessonsOf,
  type Outline,
  refreshView,
  standingOf,
  unreadLines,
} from "@coursewright/contracts";
import { describeProblem } from "@coursewright/course";
import { troubleOf } from "@coursewright/models";
import { artifactsOf, type Platform, pendingJobs, type Queryable } from "@coursewright/platform";
import { runtimeFor } from "@coursewright/runtimes";
import { shippedCourse } from "../learning/shipped-course.ts";
import { additionsOf } from "./additions.ts";
import { billOf } from "./bill.ts";
import { buildHistory, newestEventId } from "./build-history.ts";
import { installingFor } from "./installing.ts";
import { outlookOf } from "./outlook.ts";

/** A reason tells the owner what to do, and may name their budget. */
function reasonFor(status: string, reason: string | null, sharedBy: string | null): string | null {
  return reason === null || sharedBy === null
    ? reason
    : `The build ${status === "paused" ? "is paused" : "failed"}. Its owner, ${sharedBy}, can go on with it.`;
}

export async function summaryOf(
  db: Queryable,
  id: string,
  request: string,
  sharedBy: string | null = null,
): Promise<CourseSummary> {
  const { status, stage, reason } = standingOf(await buildHistory(db, id));
  return { id, request, status, stage, reason: reasonFor(status, reason, sharedBy), sharedBy };
}

/** Only a release before 0.4 made a call that ends in `write`, for a lesson. */
async function countRewrites(db: Queryable, id: string, shipped: string[]): Promise<number> {
  const begun = await db.query(
    `SELECT DISTINCT split_part(step, '/', 2) FROM journal
     WHERE course_id = $1 AND step ~ '^lesson/.*/(write|exercise)$' AND call IS NOT NULL AND split_part(step, '/', 2) <> ALL($2)`,
    [id, shipped],
  );
  return begun.length;
}

/** A member sees the build, but not what its owner is asked or pays. */
export async function viewOf(platform: Platform, course: Course, person: string): Promise<CourseView> {
  const { db } = platform;
  const { id, options } = course;
  const isOwner = person === course.owner;
  const sharedBy = isOwner ? null : course.owner;
  const artifacts = artifactsOf(db, id);
  // Read on both sides of the history, so that a job that ends or starts in between is never missed.
  const wasWorking = (await pendingJobs(db, id)).length > 0;
  const newest = await newestEventId(db, id);
  const history = await buildHistory(db, id);
  const working = wasWorking || (await pendingJobs(db, id)).length > 0;
  const { status, stage, reason, lessons } = standingOf(history);
  const interview = (await artifacts.latest("interview"))?.value;
  const approved = (await artifacts.latest("approved-plan"))?.value;
  const shipped = await artifacts.latestByKey("approved-lesson");
  const planned = approved ? lessonsOf(approved.plan) : [];
  const hasAdditions = (await additionsOf(db, id, person)).length > 0;
  const units = (hasAdditions && (await shippedCourse(db, id, person))?.manifest.units) || approved?.plan.units || [];
  const research =
    isOwner && approved && shipped.size === 0 ? (await artifacts.latest("vetted-research"))?.value : undefined;
  const bill = await billOf(db, course, person);
  const trouble = working ? await troubleOf(platform, course) : undefined;
  return {
    id,
    request: options.request,
    status,
    stage,
    reason: reasonFor(status, reason, sharedBy),
    sharedBy,
    engine: options.engine,
    subject: (await artifacts.latest("brief"))?.value.subject ?? interview?.subject ?? null,
    // A stop leaves a call open, since its reply is paid for, but nobody should have to wait for one that hangs.
    working: working && !(course.stopped && trouble?.isSilent),
    trouble: (isOwner && status === "building" && trouble?.text) || null,
    rewrites: status === "paused" || status === "failed" ? await countRewrites(db, id, [...shipped.keys()]) : 0,
    installing: await installingFor(db, id),
    willAsk: options.confirmPlan || !options.skipQuestions,
    lastEventId: Math.max(newest, history.at(-1)?.seq ?? 0),
    questions: isOwner && stage === "questions" ? (interview?.questions ?? []) : [],
    needsDocs: isOwner && lacksDocs({ reason }),
    outline: approved ? outlineOf(approved, units) : null,
    reading: research ? { pages: research.pagesRead, unread: unreadLines(research.pagesSkipped) } : null,
    ...(await outlookOf(platform, course, history, { isOwner, planned: planned.length, shipped: shipped.size })),
    lessons: units
      .flatMap((unit): Outline["units"][number]["lessons"] => unit.lessons)
      .map(({ id: lessonId, title }) => {
        if (!planned.some((each) => each.id === lessonId))
          return { id: lessonId, title, state: "ready", problems: [], revision: null };
        const standing = lessons.get(lessonId);
        const problems = standing?.reason ? [standing.reason] : shipped.get(lessonId)?.problems.map(describeProblem);
        const revision = (standing?.state === "ready" && shipped.get(lessonId)?.revision) || null;
        return { id: lessonId, title, state: standing?.state ?? "planned", problems: problems ?? [], revision };
      }),
    refresh: refreshView(await artifacts.versions("refresh")),
    isolation: [...new Set([...shipped.values()].flatMap(({ run }) => run?.isolation ?? []))],
    calls: bill.calls,
    spentUsd: bill.usd,
    capUsd: options.capUsd,
  };
}

function checkingOf({ toolchain, checkedBy }: ApprovedPlan["plan"]): string {
  if (!toolchain)
    return "No tool can check this subject, so you will check its exercises yourself, against a checklist.";
  return checkedBy ?? `Exercises are checked by ${runtimeFor(toolchain.runtime).checker}.`;
}

function outlineOf({ plan, problems }: ApprovedPlan, units: Outline["units"]): Outline {
  return {
    title: plan.title,
    summary: plan.summary,
    runtime: plan.toolchain?.runtime ?? null,
    checking: checkingOf(plan),
    packages: plan.toolchain?.packages ?? {},
    project: plan.project,
    units: units.map((unit) => ({
      id: unit.id,
      title: unit.title,
      lessons: unit.lessons.map(({ id, title, summary }) => ({ id, title, summary })),
    })),
    problems: problems.map(({ detail }) => detail),
  };
}
