import { randomUUID } from "node:crypto";
import { RunResult, type SourceFile, WorkReason } from "@coursewright/contracts";
import { z } from "zod";
import { drillOf } from "./drill.ts";
import { drillIn, entryIn } from "./drill-id.ts";
import type { Lesson, LessonEntry, StepVersion } from "./lesson.ts";
import { type Answer, type Attempt, type Entry, timelineOf } from "./log.ts";
import { currentStep, type LessonProgress, progressIn } from "./progress.ts";
import { Refusal } from "./refusal.ts";

export const Run = z.object({ result: RunResult, printed: z.string() });
export type Run = z.infer<typeof Run>;

/** The learner's files as they once were. */
export const KeptWork = z.object({
  id: z.string(),
  at: z.string(),
  why: WorkReason,
  files: z.array(z.object({ path: z.string(), content: z.string() })),
  /** Of a check: the step that it answered, and what came of it once that is known. */
  digest: z.string().optional(),
  run: Run.optional(),
});
export type KeptWork = z.infer<typeof KeptWork>;

/** One learner in one course. A store keeps things, and decides nothing. */
export interface Store {
  learner: string;
  /** Where a person finds it, if they can look there. */
  place: string | null;
  lessons(): Promise<LessonEntry[]>;
  /** Of a lesson that is ready. */
  lesson(id: string): Promise<Lesson>;
  /** In the order that it was stored in. */
  log(): Promise<Attempt[]>;
  /** Adds the lines whose ids are new. */
  append(lines: Attempt[]): Promise<void>;
  /** The exercise as the learner has it: the files for which `isWork` holds. */
  files(lesson: Lesson): Promise<SourceFile[]>;
  /** No other change by this store comes between the reading and the writing. */
  changeFiles(lesson: Lesson, change: (files: SourceFile[]) => SourceFile[]): Promise<void>;
  /** Keeps all that the learner has, and lays out the starter. Returns where a person finds the copy, if anywhere. */
  clearFiles(lesson: Lesson): Promise<string | null>;
  /** In any order. */
  kept(lesson: Lesson): Promise<KeptWork[]>;
  /** Replaces any with the same id. */
  keep(lesson: Lesson, work: KeptWork): Promise<void>;
  discard(lesson: Lesson, id: string): Promise<void>;
}

export interface Visit {
  lesson: Lesson;
  log: Entry[];
  progress: LessonProgress;
}

/** `id` is a lesson's, or a drill's. */
export async function visitLesson(store: Store, id: string): Promise<Visit> {
  const entry = entryIn(await store.lessons(), id);
  if (!entry) throw new Refusal("missing", "The course has no such lesson.");
  if (entry.state !== "ready") throw new Refusal("not-now", "That lesson is not written yet.");
  const [whole, log] = [await store.lesson(drillIn(id)?.lesson ?? id), timelineOf(await store.log())];
  const lesson = drillIn(id) ? drillOf(whole, entry) : whole;
  return { lesson, log, progress: progressIn(lesson, log) };
}

export async function visitExercise(store: Store, id: string): Promise<Visit & { step: StepVersion }> {
  const visit = await visitLesson(store, id);
  const step = currentStep(visit.lesson, visit.log);
  if (!step) throw new Refusal("missing", "That lesson has no exercise.");
  return { ...visit, step };
}

type NewAttempt = { lesson: string; id?: string; time?: string } & (
  | { kind: "check"; digest: string | undefined; step?: string; passed: boolean; automatic?: true; typed?: string }
  | { kind: "hint"; digest: string | undefined; hint: number }
  | { kind: "solution"; digest: string }
  | { kind: "reset" | "skip" }
  | { kind: "exam-begun"; questions: string[]; minutes: number }
  | { kind: "exam"; exam: string; answers: Answer[] }
  | { kind: "quiz"; passed: boolean; answers: Answer[] }
  | { kind: "review"; answers: Answer[] }
);

export function record(store: Store, attempt: NewAttempt): Promise<void> {
  return store.append([{ id: randomUUID(), learner: store.learner, time: new Date().toISOString(), ...attempt }]);
}

/** Gives each store the lines that only the other has. Both logs only grow, so nothing is lost. */
export async function mergeLogs(a: Store, b: Store): Promise<void> {
  const [inA, inB] = [await a.log(), await b.log()];
  for (const [store, known, others] of [
    [a, inA, inB],
    [b, inB, inA],
  ] as const) {
    const ids = new Set(known.map(({ id }) => id));
    const missing = others.filter(({ id }) => !ids.has(id));
    if (missing.length > 0) await store.append(missing);
  }
}
