import { Bill, CoursePage, CourseView, questionOfStep, RecordedCall, StepKey } from "@coursewright/contracts";
import { journaledCalls } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { billOf } from "../../courses/bill.ts";
import { listCourses } from "../../courses/list-courses.ts";
import { viewOf } from "../../courses/view.ts";
import { memberQuestionIds } from "../../team/member-questions.ts";
import { type Api, ownCourse, params, visibleCourse } from "../api.ts";
import { logQuery, next, pageOf, pageQuery } from "../page.ts";

export function readRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  api.get(
    "/courses",
    {
      schema: {
        operationId: "listCourses",
        summary: "The caller's courses and those shared with them, newest first",
        querystring: pageQuery(z.uuid()),
        response: { 200: CoursePage },
      },
    },
    ({ owner, query }) => listCourses(db, owner, query.limit, query.after),
  );

  api.get(
    "/courses/:id",
    { schema: { operationId: "getCourse", summary: "Where a course stands", params, response: { 200: CourseView } } },
    async (request) => viewOf(platform, await visibleCourse(platform, request), request.owner),
  );

  api.get(
    "/courses/:id/cost",
    {
      schema: {
        operationId: "getCost",
        summary: "What the caller has paid in this course",
        params,
        response: { 200: Bill },
      },
    },
    async (request) => billOf(db, await visibleCourse(platform, request), request.owner),
  );

  api.get(
    "/courses/:id/recording",
    {
      schema: {
        operationId: "getRecording",
        summary: "Every model reply, but for the tutor's to members",
        params,
        querystring: logQuery(StepKey),
        response: { 200: z.object({ calls: z.array(RecordedCall), next }) },
      },
    },
    async (request) => {
      const { id } = await ownCourse(platform, request);
      const { limit, after = "" } = request.query;
      const all = await journaledCalls(db, id);
      // Read second, so that it has every question that the journal has.
      const others = await memberQuestionIds(db, id);
      const own = all.filter(({ step }) => step > after && !others.has(questionOfStep(step) ?? ""));
      const { page, next } = pageOf(own, limit, ({ step }) => step);
      return { calls: page, next };
    },
  );
}
