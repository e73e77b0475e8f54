import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Target } from "./caller.ts";

const Content = z.record(z.string(), z.object({ schema: z.record(z.string(), z.unknown()) }));
const Described = z.object({
  operationId: z.string().optional(),
  parameters: z.array(z.object({ name: z.string(), in: z.string() })).default([]),
  requestBody: z.object({ content: Content }).optional(),
  responses: z.record(z.string(), z.object({ content: Content.optional() })),
});

export interface Operation extends z.infer<typeof Described> {
  method: string;
  /** With its `{parameters}`. */
  path: string;
  /** The method and the path. */
  name: string;
}

/** Every route under `/v1`, as the gateway itself lists them. */
export async function operationsOf({ url }: Target): Promise<Operation[]> {
  const document = z.object({ paths: z.record(z.string(), z.record(z.string(), Described)) });
  const { paths } = document.parse(await (await fetch(`${url}/openapi.json`)).json());
  return Object.entries(paths)
    .filter(([path]) => path.startsWith("/v1/"))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([lower, described]) => {
        const method = lower.toUpperCase();
        return { ...described, method, path, name: `${method} ${path}` };
      }),
    );
}

/** A parameter with no value here gets one that names nothing. */
export function pathOf({ path }: Operation, values: Record<string, string> = {}): string {
  return path.replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? randomUUID());
}

const FILES = [{ path: "counter.ts", content: "// mine" }];
const REQUEST = { request: "Tally", docs: [], lessons: 1, capUsd: 1, packages: {}, skills: [], skipQuestions: true };

/** A body that each route's schema accepts. */
const BODIES: Record<string, object> = {
  createCourse: REQUEST,
  estimateCourse: REQUEST,
  uploadFiles: { name: "notes", files: [{ path: "a.md", content: "# A", encoding: "utf8" }] },
  createToken: { name: "operator", budgetUsd: 0 },
  changeBudget: { budgetUsd: 0 },
  shareCourse: { names: ["nobody"] },
  answerQuestions: { answers: { goal: "To count" } },
  decidePlan: { change: "Shorter" },
  resumeCourse: { capUsd: 5, maxCalls: 100 },
  refreshCourse: { check: true },
  leaseRelayRequest: { roles: ["teacher"] },
  answerRelayRequest: { text: "{}" },
  startProbe: { engine: "gemini" },
  askTutor: { lessonId: "u1-l1", question: "Why?", attempt: { files: FILES, failures: ["It fails"] } },
  reportLesson: { lessonId: "u1-l1", text: "It is unclear." },
  mergeProgress: {
    attempts: [{ id: "a", learner: "ada", time: "2020-01-01", lesson: "u1-l1", kind: "hint", hint: 1 }],
  },
  recordSelfCheck: { passed: true },
  gradeQuiz: { kind: "review", answers: [{ question: "q", choice: [0] }] },
  saveFile: { ...FILES[0], base: null, overwrite: false },
  takeSolution: { step: true },
  checkPrediction: { text: "7" },
  beginExam: { questions: 2 },
  finishExam: { answers: [] },
  addLesson: { topic: "Soup" },
  askFeedback: { lessonId: "u1-l1" },
  restoreVersion: { version: "typed" },
  submitAttempt: { lessonId: "u1-l1", files: FILES },
};

export function bodyOf({ requestBody, operationId = "" }: Operation): object | undefined {
  return requestBody && (BODIES[operationId] ?? {});
}
