import { isDeepStrictEqual } from "node:util";
import {
  Answers,
  type Course,
  CourseSummary,
  DocsChoice,
  lacksDocs,
  PlanDecision,
  RefreshRequest,
  ResumeRequest,
  refreshView,
  replacedBy,
  type Standing,
  standingOf,
} from "@coursewright/contracts";
import {
  artifactsOf,
  commitToCourse,
  dropJobs,
  historyOf,
  loadCourse,
  type Platform,
  type Publish,
  type Transaction,
} from "@coursewright/platform";
import { z } from "zod";
import { estimate } from "../../courses/estimate.ts";
import { changeOptions, requireUploads } from "../../courses/settle-options.ts";
import { stopCourse } from "../../courses/stop-course.ts";
import { shortenBrief, storeOptions } from "../../courses/store-options.ts";
import { summaryOf } from "../../courses/view.ts";
import { type Api, governedCourse, orEmpty, ownCourse, params } from "../api.ts";
import { Problem } from "../problem.ts";

type Move = (standing: Standing, tx: Transaction, publish: Publish) => Promise<void>;

function allowCalls(tx: Transaction, id: string): Promise<unknown> {
  return tx.query("UPDATE courses SET stopped = false WHERE id = $1", [id]);
}

/** An undo may cut a rebuild short, as when it has paused at the cap. Returns the lessons that it brings back. */
async function requireUndoable(tx: Transaction, id: string, undo: string, standing: Standing): Promise<string[]> {
  const artifacts = artifactsOf(tx, id);
  if (standing.stage === "research") throw new Problem(409, "A refresh is still reading the docs.");
  if (refreshView(await artifacts.versions("refresh"))?.undoable !== undo) {
    throw new Problem(409, "That is not the refresh that can be undone.");
  }
  const replaced = replacedBy(await artifacts.byId("refresh", undo));
  for (const [lessonId, { state }] of standing.lessons) {
    if (state !== "ready" && state !== "failed" && !replaced.includes(lessonId)) {
      throw new Problem(409, `The lesson ${lessonId} is being repaired. Let that finish first.`);
    }
  }
  return replaced;
}

/** The routes by which a person moves a course on. */
export function steerRoutes(api: Api, platform: Platform): void {
  /** Each move looks at the course under its lock, so of two that race, the second sees the first. */
  async function steer(course: Course, move: Move): Promise<CourseSummary> {
    await commitToCourse(platform, course, async (tx, publish) =>
      move(standingOf(await historyOf(tx, course.id)), tx, publish),
    );
    return summaryOf(platform.db, course.id, course.options.request);
  }

  api.post(
    "/courses/:id/answers",
    {
      schema: {
        operationId: "answerQuestions",
        summary: "Answer the interview's questions",
        params,
        body: z.strictObject({ answers: Answers }),
        response: { 200: CourseSummary },
      },
    },
    async (request) =>
      steer(await ownCourse(platform, request), async ({ stage }, _, publish) => {
        if (stage !== "questions") throw new Problem(409, "The course is not waiting for answers.");
        publish("questions.answered", request.body);
      }),
  );

  api.post(
    "/courses/:id/plan",
    {
      schema: {
        operationId: "decidePlan",
        summary: "Accept the outline, or ask for a change",
        params,
        body: PlanDecision,
        response: { 200: CourseSummary },
      },
    },
    async (request) => {
      const course = await ownCourse(platform, request);
      return steer(course, async ({ stage, status }, tx, publish) => {
        const plan = (await artifactsOf(tx, course.id).latest("approved-plan"))?.id;
        // A change that failed or paused can be put in other words, or given up.
        const isStuck = stage === "plan" && status !== "building";
        if (!plan || !(stage === "outline" || isStuck))
          throw new Problem(409, "The course is not waiting for a word on its outline.");
        if (isStuck) {
          await dropJobs(tx, course.id, null);
          await allowCalls(tx, course.id);
          publish("course.resumed", {});
        }
        if ("change" in request.body) publish("plan.changed", { plan, change: request.body.change });
        else publish("plan.accepted", { plan });
      });
    },
  );

  api.post(
    "/courses/:id/stop",
    {
      schema: {
        operationId: "stopCourse",
        summary: "Allow no further model call",
        params,
        response: { 200: CourseSummary },
      },
    },
    async (request) => stopCourse(platform, await governedCourse(platform, request), request.owner),
  );

  api.post(
    "/courses/:id/resume",
    {
      schema: {
        operationId: "resumeCourse",
        summary: "Go on with a paused or failed build",
        params,
        body: orEmpty(ResumeRequest),
        response: { 200: CourseSummary },
      },
    },
    async (request) => {
      // New options are vetted with the meter, which cannot be done under the lock. So if the old ones have changed by
      // then, the changes are laid over those and vetted again.
      for (;;) {
        const course = await ownCourse(platform, request);
        const options = await changeOptions(platform, request.owner, course.options, request.body);
        await estimate(platform, options);
        let isCurrent = false;
        const summary = await steer(course, async ({ status, lessons, reason }, tx, publish) => {
          const { docs, docsPackage, lessons: fewer } = request.body;
          if ((docs || docsPackage || fewer) && !lacksDocs({ reason })) {
            throw new Problem(409, "Only a build that had too little to teach from takes other docs or fewer lessons.");
          }
          isCurrent = isDeepStrictEqual((await loadCourse(tx, course.id))?.options, course.options);
          if (!isCurrent) return;
          await storeOptions(tx, course.id, options);
          if (fewer) await shortenBrief(tx, course.id, fewer);
          await allowCalls(tx, course.id);
          const isWhole = status === "ready" && [...lessons.values()].every(({ state }) => state === "ready");
          if (!isWhole) publish("course.resumed", {});
        });
        if (isCurrent) return summary;
      }
    },
  );

  api.post(
    "/courses/:id/refresh",
    {
      schema: {
        operationId: "refreshCourse",
        summary: "Read the docs again and rebuild what changed, or undo that",
        params,
        body: orEmpty(RefreshRequest),
        response: { 202: CourseSummary },
      },
    },
    async (request, reply) => {
      const course = await ownCourse(platform, request);
      const { docs, docsPackage, ...how } = request.body;
      await requireUploads(platform, request.owner, docs ?? []);
      const summary = await steer(course, async (standing, tx, publish) => {
        if (how.undo) await dropJobs(tx, course.id, await requireUndoable(tx, course.id, how.undo, standing));
        else if (standing.status !== "ready") throw new Problem(409, "Only a finished course can be refreshed.");
        if (!how.check) await allowCalls(tx, course.id);
        const { options } = (await loadCourse(tx, course.id)) ?? course;
        publish("refresh.requested", { ...DocsChoice.parse(docs ? { docs, docsPackage } : options), ...how });
      });
      return reply.code(202).send(summary);
    },
  );
}
