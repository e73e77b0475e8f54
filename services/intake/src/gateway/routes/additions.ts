import { AdditionRequest, AdditionState, type Course, LessonId, Prices, TutorQuestion } from "@coursewright/contracts";
import { attemptForFeedback, failuresForPractice } from "@coursewright/learning";
import { castFor } from "@coursewright/models";
import { loadCourse, type Platform } from "@coursewright/platform";
import { z } from "zod";
import { startAddition, stateOfAddition } from "../../courses/additions.ts";
import { shippedCourse } from "../../learning/shipped-course.ts";
import { Accepted, type Api, params, visibleCourse } from "../api.ts";
import { Problem } from "../problem.ts";
import type { Learning } from "./learning.ts";
import { askTutor } from "./tutor.ts";

/** Refuses a course that has no model to pay. */
async function pricesIn({ bus, env }: Platform, { options }: Course): Promise<Prices> {
  if (options.engine === "replay") {
    throw new Problem(
      409,
      "This course has no model, so nothing can be written for it. Its owner can give it one, with learn resume --engine.",
    );
  }
  const asked = {
    cast: castFor(options, env),
    lessons: 1,
    review: options.review,
    capUsd: options.capUsd,
    course: null,
  };
  const forecast = await bus.request("meter.forecast", asked).catch(() => undefined);
  if (forecast && "refused" in forecast) throw new Problem(409, forecast.refused);
  if (!forecast?.prices) throw new Problem(503, "The meter does not answer. Try again shortly.");
  return forecast.prices;
}

/** What a model writes for one learner, out of their own budget. */
export function additionRoutes(api: Api, { platform, storeFor }: Learning): void {
  api.get(
    "/courses/:id/prices",
    {
      schema: {
        operationId: "getPrices",
        summary: "What practice, an added lesson and feedback are likely to cost",
        params,
        response: { 200: Prices },
      },
    },
    async (request) => pricesIn(platform, await visibleCourse(platform, request)),
  );

  api.post(
    "/courses/:id/additions",
    {
      schema: {
        operationId: "addLesson",
        summary: "Have practice or a new lesson written",
        params,
        body: AdditionRequest,
        response: { 202: Accepted },
      },
    },
    async (request, reply) => {
      const [course, { body, owner }] = [await visibleCourse(platform, request), request];
      await pricesIn(platform, course);
      if (!(await shippedCourse(platform.db, course.id, owner))) {
        throw new Problem(409, "Only a course with an accepted outline can grow, and only where it was built.");
      }
      const wanted =
        "topic" in body
          ? body
          : { ...body, failures: body.failures ?? (await failuresForPractice(await storeFor(request), body.practise)) };
      return reply.code(202).send({ id: await startAddition(platform, course, owner, wanted) });
    },
  );

  api.get(
    "/courses/:id/additions/:addition",
    {
      schema: {
        operationId: "getAddition",
        summary: "What came of a lesson that the caller asked for",
        params: params.extend({ addition: z.uuid() }),
        response: { 200: AdditionState },
      },
    },
    async (request) => {
      const [course, addition] = [
        await visibleCourse(platform, request),
        await loadCourse(platform.db, request.params.addition),
      ];
      if (addition?.parent !== course.id || addition.owner !== request.owner)
        throw new Problem(404, "There is no such addition.");
      return stateOfAddition(platform.db, addition.id);
    },
  );

  api.post(
    "/courses/:id/feedback",
    {
      schema: {
        operationId: "askFeedback",
        summary: "Have a passing answer reviewed. The review is read as a tutor's answer is",
        params,
        body: z.strictObject({ lessonId: LessonId, attempt: TutorQuestion.shape.attempt }),
        response: { 202: Accepted },
      },
    },
    async (request, reply) => {
      const [course, { lessonId, attempt: given }] = [await visibleCourse(platform, request), request.body];
      const stored = await attemptForFeedback(await storeFor(request), lessonId);
      const asked = {
        lessonId,
        question: "Review my answer.",
        attempt: { ...stored, files: given?.files ?? stored.files },
      };
      return reply.code(202).send({ id: await askTutor(platform, course, request.owner, asked, true) });
    },
  );
}
