import { CourseLessons, Grade, HintList, LessonView, QuizAnswers, Solution } from "@coursewright/contracts";
import {
  gradeQuiz,
  lessonList,
  lessonView,
  recordSelfCheck,
  requireTried,
  takeHint,
  takeSolution,
} from "@coursewright/learning";
import { z } from "zod";
import { shippedCourse } from "../../learning/shipped-course.ts";
import { type Api, params as ofCourse } from "../api.ts";
import type { Learning } from "./learning.ts";

export const params = ofCourse.extend({ lesson: z.string() });
export const LESSON = "/courses/:id/lessons/:lesson";

const minutes = z.coerce.number().int().min(0).max(1440).optional();
const verdict = z.strictObject({ passed: z.boolean() });

/** An answer leaves the server only after an attempt at it. */
export function lessonRoutes(api: Api, { platform, storeFor }: Learning): void {
  api.get(
    "/courses/:id/lessons",
    {
      schema: {
        operationId: "listLessons",
        summary: "The lessons, how far the caller is in each, and what is due",
        params: ofCourse,
        querystring: z.object({
          midnight: minutes.describe("When the caller's day begins, in minutes after midnight UTC."),
        }),
        response: { 200: CourseLessons },
      },
    },
    async (request) => {
      const { midnight } = request.query;
      const store = await storeFor(request);
      return {
        ...(await lessonList(store, midnight === undefined ? undefined : -midnight)),
        folder: store.place,
        builtHere: (await shippedCourse(platform.db, request.courseId)) !== undefined,
      };
    },
  );

  api.get(
    LESSON,
    {
      schema: {
        operationId: "getLesson",
        summary: "A lesson without its answers",
        params,
        response: { 200: LessonView },
      },
    },
    async (request) => lessonView(await storeFor(request), request.params.lesson),
  );

  api.post(
    `${LESSON}/hints`,
    {
      schema: {
        operationId: "takeHint",
        summary: "The hints seen so far, and one more",
        params,
        response: { 200: HintList },
      },
    },
    async (request) => ({ hints: (await takeHint(await storeFor(request), request.params.lesson)).hints }),
  );

  api.post(
    `${LESSON}/solution`,
    {
      schema: {
        operationId: "takeSolution",
        summary: "The solution, after an attempt",
        params,
        response: { 200: Solution },
      },
    },
    async (request) => ({ files: await takeSolution(await storeFor(request), request.params.lesson) }),
  );

  api.post(
    `${LESSON}/self-check`,
    {
      schema: {
        operationId: "recordSelfCheck",
        summary: "Record a verdict on a self-checked exercise",
        params,
        body: verdict,
        response: { 200: verdict },
      },
    },
    async (request) => {
      const store = await storeFor(request);
      await requireTried(store, request.params.lesson);
      await recordSelfCheck(store, request.params.lesson, request.body.passed);
      return request.body;
    },
  );

  api.post(
    `${LESSON}/quiz`,
    {
      schema: {
        operationId: "gradeQuiz",
        summary: "Grade a quiz or a review",
        params,
        body: QuizAnswers,
        response: { 200: Grade },
      },
    },
    async (request) => gradeQuiz(await storeFor(request), request.params.lesson, request.body),
  );
}
