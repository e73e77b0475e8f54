import { CourseLessons, Grade, HintList, LessonView, Prediction, QuizAnswers, Solution } from "@coursewright/contracts";
import {
  checkPrediction,
  gradeQuiz,
  lessonList,
  lessonView,
  markSkipped,
  recordSelfCheck,
  requireTried,
  takeHint,
  takeSolution,
} from "@coursewright/learning";
import { z } from "zod";
import { shippedCourse } from "../../learning/shipped-course.ts";
import { type Api, NoContent, params as ofCourse, orEmpty } from "../api.ts";
import type { Learning } from "./learning.ts";

export const params = ofCourse.extend({ lesson: z.string() });
export const LESSON = "/courses/:id/lessons/:lesson";

export const Midnight = z.coerce
  .number()
  .int()
  .min(0)
  .max(1440)
  .optional()
  .describe("When the caller's day begins, in minutes after midnight UTC.");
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
          midnight: Midnight,
        }),
        response: { 200: CourseLessons },
      },
    },
    async (request) => {
      const { midnight } = request.query;
      const store = await storeFor(request);
      const shipped = await shippedCourse(platform.db, request.courseId, request.owner);
      return {
        ...(await lessonList(store, midnight === undefined ? undefined : -midnight)),
        folder: store.place,
        builtHere: shipped !== undefined,
        further: shipped?.manifest.further ?? [],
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
        body: orEmpty(
          z.strictObject({ step: z.boolean().default(false).describe("Only as far as the caller's step.") }),
        ),
        response: { 200: Solution },
      },
    },
    async (request) => {
      const { files, gap } = await takeSolution(await storeFor(request), request.params.lesson, {
        whole: !request.body.step,
      });
      return { files, ...(gap && { gap }) };
    },
  );

  api.post(
    `${LESSON}/prediction`,
    {
      schema: {
        operationId: "checkPrediction",
        summary: "Judge what the caller thinks their step's program prints",
        params,
        body: z.strictObject({ text: z.string().max(500) }),
        response: { 200: Prediction },
      },
    },
    async (request) => checkPrediction(await storeFor(request), request.params.lesson, request.body.text),
  );

  api.post(
    `${LESSON}/skip`,
    {
      schema: { operationId: "skipLesson", summary: "Mark a lesson as skipped", params, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await markSkipped(await storeFor(request), request.params.lesson);
      return reply.code(204).send();
    },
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
