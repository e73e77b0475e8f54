import {
  type ApprovedPlan,
  type Course,
  type CourseSummary,
  type CourseView,
  type Forecast,
  lessonsOf,
  type Outline,
  standingOf,
} from "@coursewright/contracts";
import { describeProblem } from "@coursewright/course";
import { castFor } from "@coursewright/models";
import { artifactsOf, type Platform, pendingJobs, type Queryable } from "@coursewright/platform";
import { billOf } from "./bill.ts";
import { buildHistory, newestEventId } from "./build-history.ts";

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
  const bill = await billOf(db, course, person);
  return {
    id,
    request: options.request,
    status,
    stage,
    reason: reasonFor(status, reason, sharedBy),
    sharedBy,
    engine: options.engine,
    subject: (await artifacts.latest("brief"))?.value.subject ?? interview?.subject ?? null,
    working,
    willAsk: options.confirmPlan || !options.skipQuestions,
    lastEventId: Math.max(newest, history.at(-1)?.seq ?? 0),
    questions: isOwner && stage === "questions" ? (interview?.questions ?? []) : [],
    outline: approved ? outlineOf(approved) : null,
    forecast: isOwner && approved && shipped.size === 0 ? await forecastOf(platform, course, planned.length) : null,
    lessons: planned.map(({ id: lessonId, title }) => {
      const standing = lessons.get(lessonId);
      const problems = standing?.reason ? [standing.reason] : shipped.get(lessonId)?.problems.map(describeProblem);
      return { id: lessonId, title, state: standing?.state ?? "planned", problems: problems ?? [] };
    }),
    refresh: (await artifacts.latest("refresh"))?.value ?? null,
    isolation: [...new Set([...shipped.values()].flatMap(({ run }) => run?.isolation ?? []))],
    calls: bill.calls,
    spentUsd: bill.usd,
    capUsd: options.capUsd,
  };
}

function outlineOf({ plan, problems }: ApprovedPlan): Outline {
  return {
    title: plan.title,
    summary: plan.summary,
    runtime: plan.toolchain?.runtime ?? null,
    units: plan.units.map((unit) => ({
      id: unit.id,
      title: unit.title,
      lessons: unit.lessons.map(({ id, title, summary }) => ({ id, title, summary })),
    })),
    problems: problems.map(({ detail }) => detail),
  };
}

/** A course can be looked at while the meter is down. */
async function forecastOf({ bus, env }: Platform, { id, options }: Course, lessons: number): Promise<Forecast | null> {
  const forecast = await Promise.try(() =>
    bus.request("meter.forecast", { cast: castFor(options, env), lessons, review: options.review, courseId: id }),
  ).catch(() => null);
  return forecast && "refused" in forecast ? null : forecast;
}
