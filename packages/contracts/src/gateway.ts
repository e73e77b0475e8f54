import { z } from "zod";
import { IntakeQuestion } from "./brief.ts";
import { ENGINES, Role } from "./course.ts";
import { Revision } from "./lesson.ts";
import { LIMITS } from "./limits.ts";
import { Forecast } from "./meter.ts";
import { ReadingSummary } from "./reading.ts";
import { RefreshView } from "./refresh.ts";

export const UploadRequest = z.strictObject({
  name: z
    .string()
    .min(1)
    .max(200)
    .regex(/^\P{Cc}+$/u, "must hold no control character")
    .default("docs"),
  files: z
    .array(
      z.strictObject({
        path: z
          .string()
          .min(1)
          .max(500)
          .regex(/^\P{Cc}+$/u, "must hold no control character"),
        content: z.string(),
        encoding: z.enum(["utf8", "base64"]).default("utf8"),
      }),
    )
    .min(1)
    .max(LIMITS.uploadFiles),
});
export type UploadRequest = z.infer<typeof UploadRequest>;

export const PlanDecision = z.union(
  [
    z.strictObject({ accept: z.literal(true) }),
    z.strictObject({ accept: z.literal(false).optional(), change: z.string().trim().min(1).max(LIMITS.answerChars) }),
  ],
  `must be {"accept": true}, or {"change": "…"} with 1 to ${LIMITS.answerChars} characters`,
);
export type PlanDecision = z.infer<typeof PlanDecision>;

export const Estimate = Forecast.extend({
  capUsd: z.number(),
  maxCalls: z.int().nullable(),
  models: z.array(z.object({ role: Role, engine: z.enum(ENGINES), model: z.string() })),
  /** Who is sent the request and passages of the docs. */
  recipients: z.array(z.string()),
});
export type Estimate = z.infer<typeof Estimate>;

export const Outline = z.object({
  title: z.string(),
  summary: z.string(),
  runtime: z.string().nullable(),
  /** One line on what will check the exercises, or that nothing will. */
  checking: z.string().default(""),
  /** What the learner builds, a milestone in each unit. */
  project: z.string().nullable().default(null),
  /** What the exercises install, with the version of each. */
  packages: z.record(z.string(), z.string()),
  units: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      lessons: z.array(z.object({ id: z.string(), title: z.string(), summary: z.string() })),
    }),
  ),
  problems: z.array(z.string()),
});
export type Outline = z.infer<typeof Outline>;

export const CourseSummary = z.object({
  id: z.uuid(),
  request: z.string(),
  status: z.enum(["building", "waiting", "paused", "failed", "ready"]),
  stage: z.enum(["intake", "questions", "research", "plan", "outline", "lessons", "done"]),
  reason: z.string().nullable(),
  /** Its owner, when the caller is only a member. */
  sharedBy: z.string().nullable().default(null),
});
export type CourseSummary = z.infer<typeof CourseSummary>;

export const CoursePage = z.object({ courses: z.array(CourseSummary), next: z.string().nullable() });

export const CourseView = CourseSummary.extend({
  engine: z.enum(ENGINES),
  subject: z.string().nullable(),
  /** Whether any job is queued or running. A paused course goes on with the work that is already paid for. */
  working: z.boolean(),
  /** Says that the provider is slow or failing, and which try this is. Null while it answers, and for a member. */
  trouble: z.string().nullable().default(null),
  /** What is being downloaded or installed for it, with the size and how far that is. */
  installing: z.string().nullable().default(null),
  /** How many of its unfinished lessons were begun in the form of an earlier release, and so are written anew. */
  rewrites: z.int().default(0),
  /** Whether it stops for questions or for a word on its outline. */
  willAsk: z.boolean(),
  /** The id of the newest event that this view includes. */
  lastEventId: z.int(),
  /** Empty unless the course waits for answers. */
  questions: z.array(IntakeQuestion),
  /** Whether it is paused with too little to teach from. Then `resume` takes other docs, or fewer lessons. */
  needsDocs: z.boolean(),
  outline: Outline.nullable(),
  /** How many pages were read, and a line for each kind that was not. Given with the outline, like the forecast. */
  reading: ReadingSummary.nullable(),
  /** Given with the outline, until the first lesson is done. */
  forecast: Forecast.nullable(),
  /** While it is paused: the cap that it is likely to need to finish, if that is above the one it has. */
  neededCapUsd: z.number().nullable(),
  /** Says that money ran short, and that a cheaper model wrote lessons. */
  economised: z.string().nullable(),
  /** The models that it cannot go on with until they have a price, each as `LEARN_PRICES` names it. */
  unpriced: z.array(z.string()),
  lessons: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      state: z.string(),
      problems: z.array(z.string()),
      /** What came of the latest report or refresh that sent it back, once it is ready again. */
      revision: Revision.nullable().default(null),
    }),
  ),
  /** What the latest refresh found. */
  refresh: RefreshView.nullable(),
  /** What ran the exercises so far. */
  isolation: z.array(z.string()),
  calls: z.int(),
  spentUsd: z.number(),
  capUsd: z.number(),
});
export type CourseView = z.infer<typeof CourseView>;

/** An entry of the event stream. It leaves out findings, which can quote answers. */
export const ProgressEvent = z.object({
  id: z.int(),
  name: z.string(),
  at: z.string(),
  lessonId: z.string().nullable(),
  /** The checks that sent work back. */
  checks: z.array(z.string()),
  reason: z.string().nullable(),
});
export type ProgressEvent = z.infer<typeof ProgressEvent>;

const Charge = z.object({ calls: z.int(), inputTokens: z.int(), outputTokens: z.int(), usd: z.number() });
const charges = z.array(Charge.extend({ name: z.string() }));

export const Bill = Charge.extend({
  capUsd: z.number(),
  /** Reserved for calls in flight, and not part of `usd`. */
  heldUsd: z.number(),
  /** The part of `usd` that is a worst case, for calls that never reported their cost. */
  assumedUsd: z.number(),
  byRole: charges,
  byModel: charges,
  byLesson: charges,
});
export type Bill = z.infer<typeof Bill>;

export const RelayRequest = z.object({
  id: z.uuid(),
  courseId: z.uuid(),
  step: z.string(),
  role: Role,
  instruction: z.string(),
  context: z.string(),
  schema: z.record(z.string(), z.unknown()),
  /** The three above as one text, ready to give to a model. */
  text: z.string(),
});
export type RelayRequest = z.infer<typeof RelayRequest>;
