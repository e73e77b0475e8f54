import {
  AttemptRequest,
  AttemptState,
  type ExerciseView,
  Grade,
  HintList,
  LessonList,
  LessonView,
  QuizAnswers,
  Solution,
} from "@coursewright/contracts";
import { PATHS } from "@coursewright/course";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { needExercise } from "../../learning/exercise-of.ts";
import { grade } from "../../learning/grade.ts";
import { lessonView, standingIn } from "../../learning/lesson-view.ts";
import { type Learner, mergeProgress, newAttempt, progressLog } from "../../learning/progress-log.ts";
import { type RenderedLesson, renderedLesson, renderedLessons } from "../../learning/rendered-course.ts";
import { stateOfAttempt, submit } from "../../learning/submissions.ts";
import { Accepted, type Api, type CourseCall, learnerOf, params as ofCourse, visibleCourse } from "../api.ts";
import { Problem } from "../problem.ts";

const params = ofCourse.extend({ lesson: z.string() });
const LESSON = "/courses/:id/lessons/:lesson";

interface Visit {
  who: Learner;
  lesson: RenderedLesson;
  record(kind: string, fields?: object): Promise<void>;
}

/** The routes by which a learner takes a lesson. An answer leaves the server only after an attempt at it. */
export function lessonRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  async function visit(request: CourseCall & { params: z.infer<typeof params> }): Promise<Visit> {
    const who = await learnerOf(platform, request);
    const lesson = await renderedLesson(db, who.courseId, request.params.lesson);
    const record: Visit["record"] = (kind, fields) =>
      db.transaction((tx) =>
        mergeProgress(tx, who, [newAttempt(request.owner, { lesson: lesson.entry.id, kind, ...fields })]),
      );
    return { who, lesson, record };
  }

  async function attemptedExercise({ who, lesson }: Visit): Promise<ExerciseView> {
    needExercise(lesson);
    const { exercise } = await lessonView(db, who, lesson);
    if (!exercise?.attempted) throw new Problem(409, "Try the exercise first.");
    return exercise;
  }

  api.get(
    "/courses/:id/lessons",
    {
      schema: {
        operationId: "listLessons",
        summary: "The lessons, and how far the caller is in each",
        params: ofCourse,
        response: { 200: LessonList },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      const attempts = await progressLog(db, who);
      return { lessons: (await renderedLessons(db, who.courseId)).map((lesson) => standingIn(lesson, attempts)) };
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
    async (request) => {
      const { who, lesson } = await visit(request);
      return lessonView(db, who, lesson);
    },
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
    async (request) => {
      const { who, lesson, record } = await visit(request);
      const seen = (await lessonView(db, who, lesson)).exercise?.hints.length ?? 0;
      const hints = needExercise(lesson).hints.slice(0, seen + 1);
      if (hints.length > seen) await record("hint", { hint: hints.length });
      return { hints };
    },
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
    async (request) => {
      const here = await visit(request);
      await attemptedExercise(here);
      await here.record("solution");
      return { files: here.lesson.tree(PATHS.solution) };
    },
  );

  const verdict = z.strictObject({ passed: z.boolean() });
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
      const here = await visit(request);
      if (!(await attemptedExercise(here)).selfChecked) throw new Problem(409, "Tests check this exercise.");
      await here.record("check", request.body);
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
    async (request) => {
      const { who, lesson, record } = await visit(request);
      const { kind } = request.body;
      const graded = grade(lesson, request.body, await progressLog(db, who));
      const answers = graded.marks.map(({ question, correct }) => ({ question, correct }));
      await record(kind, kind === "quiz" ? { passed: graded.passed, answers } : { answers });
      return graded;
    },
  );

  api.post(
    "/courses/:id/attempts",
    {
      schema: {
        operationId: "submitAttempt",
        summary: "Run files against the pristine tests",
        params: ofCourse,
        body: AttemptRequest,
        response: { 202: Accepted },
      },
    },
    async (request, reply) => {
      const id = await submit(platform, await visibleCourse(platform, request), request.owner, request.body);
      return reply.code(202).send({ id });
    },
  );

  const ofAttempt = ofCourse.extend({ attempt: z.uuid() });
  api.get(
    "/courses/:id/attempts/:attempt",
    {
      schema: {
        operationId: "getAttempt",
        summary: "What came of an attempt",
        params: ofAttempt,
        response: { 200: AttemptState },
      },
    },
    async (request) => stateOfAttempt(db, await learnerOf(platform, request), request.params.attempt),
  );
}
