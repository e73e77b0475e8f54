import { randomUUID } from "node:crypto";
import {
  type Course,
  CourseSummary,
  LessonReport,
  standingOf,
  TutorQuestion,
  TutorState,
} from "@coursewright/contracts";
import {
  artifactsOf,
  commitToCourse,
  historyOf,
  type Platform,
  type Queryable,
  whyJobDied,
} from "@coursewright/platform";
import { z } from "zod";
import { holderOf } from "../../courses/additions.ts";
import { summaryOf } from "../../courses/view.ts";
import { askerOf, noteQuestion, sameOpenQuestion } from "../../team/member-questions.ts";
import { Accepted, type Api, ownCourse, params, visibleCourse } from "../api.ts";
import { Problem } from "../problem.ts";

async function requireReady(db: Queryable, courseId: string, lessonId: string): Promise<void> {
  const { lessons, stage } = standingOf(await historyOf(db, courseId));
  const state = lessons.get(lessonId)?.state;
  if (state === undefined)
    throw new Problem(
      404,
      `The course was built with no lesson ${lessonId}. One that was added later is not repaired: ask for another.`,
    );
  if (state !== "ready" || stage === "research")
    throw new Problem(409, "That lesson is being worked on. Try again when it is ready.");
}

/** Returns the id under which the answer will be. With `review`, it is feedback on an answer that passes. */
export async function askTutor(
  platform: Platform,
  course: Course,
  person: string,
  asked: TutorQuestion,
  review = false,
): Promise<string> {
  const { lessonId } = asked;
  const holder = await holderOf(platform.db, course.id, person, lessonId);
  if (!(await artifactsOf(platform.db, holder).latest("approved-lesson", lessonId))) {
    throw new Problem(404, `The course has no written lesson ${lessonId}.`);
  }
  return commitToCourse(platform, course, async (tx, publish) => {
    const twin = await sameOpenQuestion(tx, course.id, person, asked);
    if (twin !== undefined) return twin;
    const id = randomUUID();
    if (person !== course.owner) await noteQuestion(tx, course.id, person, id);
    publish(
      "tutor.asked",
      { lessonId, id, asked, ...(holder !== course.id && { from: holder }), ...(review && { review }) },
      person,
    );
    return id;
  });
}

/** The routes by which a learner asks about a lesson, or complains of one. */
export function tutorRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  api.post(
    "/courses/:id/tutor",
    {
      schema: {
        operationId: "askTutor",
        summary: "Ask the tutor, out of the caller's budget",
        params,
        body: TutorQuestion,
        response: { 202: Accepted },
      },
    },
    async (request, reply) => {
      const course = await visibleCourse(platform, request);
      return reply.code(202).send({ id: await askTutor(platform, course, request.owner, request.body) });
    },
  );

  const ofQuestion = params.extend({ question: z.uuid() });
  api.get(
    "/courses/:id/tutor/:question",
    {
      schema: {
        operationId: "getTutorAnswer",
        summary: "The answer to one of the caller's questions",
        params: ofQuestion,
        response: { 200: TutorState },
      },
    },
    async (request): Promise<TutorState> => {
      const course = await visibleCourse(platform, request);
      const { id } = course;
      const { question } = request.params;
      if ((await askerOf(db, course, question)) !== request.owner) throw new Problem(404, "There is no such question.");
      const answer = await artifactsOf(db, id).latest("tutor-answer", question);
      if (answer) return answer.value;
      const reason = await whyJobDied(db, id, "id", question);
      if (reason !== undefined) return { status: "unanswered", reason, passages: [] };
      // A member gets this far only with a question of theirs, so their looks need not read the history.
      const wasAsked =
        request.owner !== course.owner ||
        (await historyOf(db, id)).some((event) => event.name === "tutor.asked" && event.payload.id === question);
      if (!wasAsked) throw new Problem(404, "There is no such question.");
      return { status: "pending" };
    },
  );

  api.post(
    "/courses/:id/reports",
    {
      schema: {
        operationId: "reportLesson",
        summary: "Send a lesson back through review",
        params,
        body: LessonReport,
        response: { 202: CourseSummary },
      },
    },
    async (request, reply) => {
      const course = await ownCourse(platform, request);
      if (course.options.engine === "replay") {
        throw new Problem(
          409,
          "This course was replayed from a recording, which cannot repair it. Give it a model first, with learn resume --engine.",
        );
      }
      await commitToCourse(platform, course, async (tx, publish) => {
        await requireReady(tx, course.id, request.body.lessonId);
        publish("lesson.reported", request.body);
      });
      return reply.code(202).send(await summaryOf(db, course.id, course.options.request));
    },
  );
}
