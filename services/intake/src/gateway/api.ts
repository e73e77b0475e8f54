import { type Course, OPERATOR } from "@coursewright/contracts";
import { loadCourse, type Platform, type Queryable } from "@coursewright/platform";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { z } from "zod";
import type { Learner } from "../learning/progress-log.ts";
import { Problem } from "./problem.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** The name of the caller's token. */
    owner: string;
    /** The course that the caller was let into. */
    courseId: string;
  }
}

/** The routes under `/v1`, where every caller has shown a token. A route's `schema` is also its OpenAPI entry. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const params = z.object({ id: z.string() });
export const NoContent = z.undefined();
export const Accepted = z.object({ id: z.uuid() });

export interface CourseCall {
  owner: string;
  courseId: string;
  params: { id: string };
}

export async function isMember(db: Queryable, courseId: string, name: string): Promise<boolean> {
  return (await db.query("SELECT 1 FROM members WHERE course_id = $1 AND name = $2", [courseId, name])).length > 0;
}

/** For its owner and its members. To anyone else, the operator too, it answers as a course that does not exist. */
export async function visibleCourse({ db }: Platform, request: CourseCall): Promise<Course> {
  const course = z.uuid().safeParse(request.params.id).success ? await loadCourse(db, request.params.id) : undefined;
  if (!course || course.parent || (course.owner !== request.owner && !(await isMember(db, course.id, request.owner)))) {
    throw new Problem(404, "There is no such course.");
  }
  request.courseId = course.id;
  return course;
}

export async function ownCourse(platform: Platform, request: CourseCall): Promise<Course> {
  const course = await visibleCourse(platform, request);
  if (course.owner !== request.owner) {
    throw new Problem(403, `This course is shared with you to take. Only its owner, ${course.owner}, may do that.`);
  }
  return course;
}

/** For the two moves that the operator may also make on another person's course: stopping it and deleting it. */
export async function governedCourse(platform: Platform, request: CourseCall): Promise<Course> {
  const mayAny = request.owner === OPERATOR && z.uuid().safeParse(request.params.id).success;
  return (mayAny && (await loadCourse(platform.db, request.params.id))) || ownCourse(platform, request);
}

export async function learnerOf(platform: Platform, request: CourseCall): Promise<Learner> {
  return { courseId: (await visibleCourse(platform, request)).id, person: request.owner };
}

/** An `onRequest` hook, for the routes that run the server. */
export async function operatorOnly({ owner }: { owner: string }): Promise<void> {
  if (owner !== OPERATOR) throw new Problem(403, "Only the operator's token may do that.");
}

/** For a body that may be left out. */
export function orEmpty<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((body) => body ?? {}, schema);
}
