import {
  EXAM_QUESTIONS,
  ExamAnswers,
  ExamPaper,
  ExamResult,
  TODAY_MINUTES,
  Today,
  UsageError,
} from "@coursewright/contracts";
import { ankiCards } from "@coursewright/course/anki";
import { beginExam, finishExam, planToday, type Studied, timelineOf } from "@coursewright/learning";
import { artifactsOf } from "@coursewright/platform";
import { z } from "zod";
import { listCourses } from "../../courses/list-courses.ts";
import { type Api, orEmpty, params } from "../api.ts";
import { bytesOf } from "../serve-openapi.ts";
import type { Learning } from "./learning.ts";
import { Midnight } from "./lessons.ts";

const COURSES_LOOKED_AT = 50;

/** What a learner does across lessons, with no model. */
export function studyRoutes(api: Api, { platform: { db }, storeOf, storeFor }: Learning): void {
  const titleOf = async (id: string): Promise<string> =>
    (await artifactsOf(db, id).latest("approved-plan"))?.value.plan.title ?? "";

  api.get(
    "/today",
    {
      schema: {
        operationId: "planToday",
        summary: "What fits in the caller's minutes, across their courses, and how well they know each objective",
        querystring: z.object({
          minutes: z.coerce.number().int().min(1).max(TODAY_MINUTES.most).default(TODAY_MINUTES.usual),
          midnight: Midnight,
        }),
        response: { 200: Today },
      },
    },
    async ({ owner: person, query: { minutes, midnight } }) => {
      const studied: Studied[] = [];
      for (const { id } of (await listCourses(db, person, COURSES_LOOKED_AT, undefined)).courses) {
        const store = await storeOf({ courseId: id, person }, "read");
        // Until its outline is accepted, a course has no lessons to be in.
        const lessons = await store
          .lessons()
          .catch((error: unknown) => (error instanceof UsageError ? [] : Promise.reject(error)));
        if (lessons.length > 0)
          studied.push({ id, title: await titleOf(id), lessons, log: timelineOf(await store.log()) });
      }
      return planToday(studied, minutes, { utcOffset: midnight === undefined ? undefined : -midnight });
    },
  );

  api.post(
    "/courses/:id/exams",
    {
      schema: {
        operationId: "beginExam",
        summary: "Begin a timed mock exam",
        params,
        body: orEmpty(
          z.strictObject({ questions: z.int().min(1).max(EXAM_QUESTIONS.most).default(EXAM_QUESTIONS.usual) }),
        ),
        response: { 200: ExamPaper },
      },
    },
    async (request) => beginExam(await storeFor(request), request.body.questions),
  );

  api.post(
    "/courses/:id/exams/:exam",
    {
      schema: {
        operationId: "finishExam",
        summary: "Hand in an exam, for a score in each part",
        params: params.extend({ exam: z.uuid() }),
        body: ExamAnswers,
        response: { 200: ExamResult },
      },
    },
    async (request) => finishExam(await storeFor(request), request.params.exam, request.body),
  );

  api.get(
    "/courses/:id/anki",
    {
      schema: {
        operationId: "exportAnki",
        summary: "The course's questions, as a file that Anki imports",
        params,
        response: { 200: bytesOf("text/plain") },
      },
    },
    async (request, reply) => {
      const store = await storeFor(request);
      const { text } = await ankiCards(store, { id: request.courseId, title: await titleOf(request.courseId) });
      return reply
        .type("text/plain; charset=utf-8")
        .header("content-disposition", 'attachment; filename="anki.txt"')
        .send(text);
    },
  );
}
