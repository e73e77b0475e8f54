import {
  Answers,
  type Course,
  type CourseOptions,
  CourseSummary,
  PlanDecision,
  RefreshRequest,
  ResumeRequest,
  type Standing,
  standingOf,
} from "@coursewright/contracts";
import {
  artifactsOf,
  commitToCourse,
  historyOf,
  type Platform,
  type Publish,
  type Transaction,
} from "@coursewright/platform";
import { z } from "zod";
import { estimate } from "../../courses/estimate.ts";
import { changeOptions, requireUploads } from "../../courses/settle-options.ts";
import { summaryOf } from "../../courses/view.ts";
import { type Api, orEmpty, ownCourse, params } from "../api.ts";
import { Problem } from "../problem.ts";

type Move = (standing: Standing, tx: Transaction, publish: Publish) => Promise<void>;

function saveOptions(tx: Transaction, id: string, options: CourseOptions): Promise<unknown> {
  return tx.query("UPDATE courses SET options = $2::text::json, stopped = false WHERE id = $1", [
    id,
    JSON.stringify(options),
  ]);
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
      return steer(course, async ({ stage }, tx, publish) => {
        const plan = (await artifactsOf(tx, course.id).latest("approved-plan"))?.id;
        if (stage !== "outline" || !plan)
          throw new Problem(409, "The course is not waiting for a word on its outline.");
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
    async (request) => {
      const course = await ownCourse(platform, request);
      return steer(course, async ({ status }, tx, publish) => {
        if (status === "ready") return;
        const changed = await tx.query("UPDATE courses SET stopped = true WHERE id = $1 AND NOT stopped RETURNING 1", [
          course.id,
        ]);
        if (changed.length > 0) publish("course.stopped", {});
      });
    },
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
      const course = await ownCourse(platform, request);
      const options = await changeOptions(platform, request.owner, course.options, request.body);
      await estimate(platform, options);
      return steer(course, async ({ status, lessons }, tx, publish) => {
        await saveOptions(tx, course.id, options);
        const isWhole = status === "ready" && [...lessons.values()].every(({ state }) => state === "ready");
        if (!isWhole) publish("course.resumed", {});
      });
    },
  );

  api.post(
    "/courses/:id/refresh",
    {
      schema: {
        operationId: "refreshCourse",
        summary: "Read the docs again, and rebuild what changed",
        params,
        body: orEmpty(RefreshRequest),
        response: { 202: CourseSummary },
      },
    },
    async (request, reply) => {
      const course = await ownCourse(platform, request);
      const { check, docs = course.options.docs } = request.body;
      await requireUploads(platform, request.owner, docs);
      const summary = await steer(course, async ({ status }, tx, publish) => {
        if (status !== "ready") throw new Problem(409, "Only a finished course can be refreshed.");
        const docsPackage = request.body.docs ? request.body.docsPackage : course.options.docsPackage;
        if (!check) await saveOptions(tx, course.id, { ...course.options, docs, docsPackage });
        publish("refresh.requested", { docs, check });
      });
      return reply.code(202).send(summary);
    },
  );
}
