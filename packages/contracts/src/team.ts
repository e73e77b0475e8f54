import { z } from "zod";
import { CourseSummary } from "./gateway.ts";
import { LIMITS } from "./limits.ts";

/** The name of a token, which is the name of the person who holds it. */
export const PersonName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._@-]{0,63}$/, "must be 1 to 64 lower-case letters, digits, dots, dashes, _ or @");

export const USUAL_BUDGET_USD = 20;
export const BudgetUsd = z.number().min(0).max(LIMITS.budgetUsd);

/** The body of `POST /v1/tokens`. */
export const TokenRequest = z.strictObject({ name: PersonName, budgetUsd: BudgetUsd.default(USUAL_BUDGET_USD) });

export const Person = z.object({
  name: z.string(),
  /** All that they may ever spend. Null for the operator. */
  budgetUsd: z.number().nullable(),
  spentUsd: z.number(),
  /** Reserved for calls in flight. */
  heldUsd: z.number(),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});
export type Person = z.infer<typeof Person>;

export const NewToken = Person.extend({ token: z.string() });
export type NewToken = z.infer<typeof NewToken>;

export const TokenPage = z.object({ tokens: z.array(Person), next: z.string().nullable() });

/** What the operator sees of anyone's course. `spentUsd` includes its members' questions. */
export const ServerCourse = CourseSummary.pick({ id: true, status: true, stage: true }).extend({
  owner: z.string(),
  /** Queued, running or waiting. */
  jobs: z.int(),
  spentUsd: z.number(),
  createdAt: z.string(),
});
export type ServerCourse = z.infer<typeof ServerCourse>;

export const ServerCoursePage = z.object({ courses: z.array(ServerCourse), next: z.string().nullable() });

/** The body of `POST /v1/courses/{id}/members`. */
export const ShareRequest = z.strictObject({ names: z.array(PersonName).min(1).max(LIMITS.members) });
export const Shared = z.object({ added: z.array(z.string()), members: z.int() });

/** What a course's owner sees of a member. */
export const Member = z.object({
  name: z.string(),
  revoked: z.boolean(),
  /** How many of the course's `lessons` they have done. */
  done: z.int(),
  lessons: z.int(),
  /** The lesson that they are on. Null before their first attempt, and after their last lesson. */
  current: z.object({ id: z.string(), number: z.int(), title: z.string() }).nullable(),
  /** Why they seem stuck on it. */
  stuck: z.string().nullable(),
  lastActiveAt: z.string().nullable(),
  /** How often they asked the tutor, and what that took from their own budget. */
  questions: z.int(),
  tutorUsd: z.number(),
});
export type Member = z.infer<typeof Member>;

export const MemberPage = z.object({ members: z.array(Member), next: z.string().nullable() });

/** What every member is told, in the terminal and in the browser. */
export function whatOwnerSees(owner: string): string {
  return `${owner} shared this course with you, and can see which lesson you are on, when you last worked on it, whether you seem stuck, and how often you ask the tutor. Your questions come out of your own budget.`;
}

export function whereIs({ current, done, lessons, lastActiveAt }: Member): string {
  if (current) return `${current.number}. ${current.title}`;
  if (lastActiveAt === null) return "not started";
  return done > 0 && done === lessons ? "finished" : "no lesson left to take";
}
