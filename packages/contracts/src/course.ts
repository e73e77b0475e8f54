import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { ExactVersion, PackageName } from "./toolchain.ts";

export const ROLES = ["intake", "researcher", "curriculum", "teacher", "reviewer", "solver", "shortcutter"] as const;
export const Role = z.enum(ROLES);
export type Role = z.infer<typeof Role>;

/** The roles that check the writers' work, and that `--no-review` does without. */
export function isJudge(role: string): boolean {
  return role === "reviewer" || role === "solver" || role === "shortcutter";
}

export const ENGINES = ["gemini", "bedrock", "openai", "command", "relay", "replay"] as const;
export type EngineName = (typeof ENGINES)[number];

export const EngineName = z
  .enum([...ENGINES, "adk", "strands"], `must be one of ${ENGINES.join(", ")}`)
  .transform((name): EngineName => (name === "adk" ? "gemini" : name === "strands" ? "bedrock" : name));

export const ModelName = z.string().regex(/^[\w][\w.:/@+-]{0,199}$/, "must be a model id of at most 200 characters");

const rate = z.number().min(0).max(100_000);
/** USD per million tokens. */
export const Price = z.strictObject({ input: rate, output: rate });
export type Price = z.infer<typeof Price>;

/** A price as people type it: `0.75,3.75`. */
export function readPrice(text: string): Price | undefined {
  const [, input, output] = /^\s*\$?([\d.]+)\s*,\s*\$?([\d.]+)\s*$/.exec(text) ?? [];
  return Price.safeParse({ input: Number(input), output: Number(output) }).data;
}

export const CapUsd = z.number().min(0.0001, "must be above 0").max(LIMITS.capUsd);
export const MaxCalls = z.int().min(1).max(LIMITS.calls);
export const LessonCount = z.int().min(1).max(LIMITS.lessons);

export const UploadId = z.string().regex(/^up_[0-9a-f]{32}$/, "must be an upload id");
const DocsUrl = z.url({ protocol: /^https?$/ }).max(2000);

export const DocsList = z
  .array(z.union([UploadId, DocsUrl], "must be an http(s) URL or an upload id"))
  .max(LIMITS.docs);

/** A `SKILL.md` file, such as a team's conventions. */
export const Skill = z.strictObject({
  name: z.string().min(1).max(64),
  description: z.string().min(1).max(1024),
  body: z.string().max(LIMITS.skillChars),
});
export type Skill = z.infer<typeof Skill>;

/** The owner of `LEARN_TOKEN`. Only the operator may name a private host or a price. */
export const OPERATOR = "operator";

export const LANES = ["interactive", "batch"] as const;
export const Lane = z.enum(LANES);
export type Lane = z.infer<typeof Lane>;

/** The body of `POST /v1/courses`. */
export const CourseRequest = z.strictObject({
  request: z.string().trim().min(1, "must say what you want to learn").max(LIMITS.requestChars),
  docs: DocsList.default([]),
  /** The release to read the docs of, when it is not the current one. */
  docsVersion: z
    .string()
    .regex(/^v?\d{1,4}(\.\d{1,4}){0,2}$/, "must be a version, such as 4 or 3.9")
    .optional(),
  /** The installed npm package that uploaded docs lie in. The registry must confirm its version before that is shown. */
  docsPackage: z.strictObject({ name: PackageName, version: ExactVersion }).optional(),
  skills: z.array(Skill).max(LIMITS.skills).default([]),
  lessons: LessonCount.optional(),
  engine: EngineName.optional(),
  model: ModelName.optional(),
  price: Price.optional(),
  capUsd: CapUsd.optional(),
  maxCalls: MaxCalls.optional(),
  skipQuestions: z.boolean().default(false),
  confirmPlan: z.boolean().default(false),
  /** False skips the model's review, and no code check. */
  review: z.boolean().default(true),
  /** Versions that the exercises must use. A package that is not named here gets its latest. */
  packages: z
    .record(PackageName, ExactVersion)
    .refine((packages) => Object.keys(packages).length <= LIMITS.packages, `must name at most ${LIMITS.packages}`)
    .default({}),
  /** An uploaded recording: `replay` answers from it, and other engines reuse its replies to unchanged requests. */
  recording: UploadId.optional(),
  /** `batch` gives way to courses that a person waits for. It has no default, which would change stored requests' digests. */
  lane: Lane.optional(),
});
export type CourseRequest = z.infer<typeof CourseRequest>;

/** A request with its defaults filled in. */
export const CourseOptions = CourseRequest.extend({ engine: EngineName, capUsd: CapUsd });
export type CourseOptions = z.infer<typeof CourseOptions>;

/** The body of `POST /v1/courses/{id}/resume`: what may change in mid-build. */
export const ResumeRequest = CourseRequest.pick({
  capUsd: true,
  maxCalls: true,
  engine: true,
  model: true,
  price: true,
  recording: true,
  // These and `docs` are taken only from a course that had too little to teach from.
  docsPackage: true,
  lessons: true,
}).extend({ docs: DocsList.optional() });
export type ResumeRequest = z.infer<typeof ResumeRequest>;

export const Course = z.object({
  id: z.uuid(),
  owner: z.string(),
  lane: Lane,
  traceId: z.string(),
  stopped: z.boolean(),
  options: CourseOptions,
  /** Of a lesson that is added later: the course whose docs it reads, and whose cap it spends. */
  parent: z.uuid().nullish(),
});
export type Course = z.infer<typeof Course>;
