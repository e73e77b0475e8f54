import { stepNumber } from "@coursewright/contracts";
import type { LessonEntry, StepVersion } from "./lesson.ts";

/** A drill is one step of a lesson, done from its stub in a scratch copy. Round 0 tests out of the lesson. */
export interface Drill {
  lesson: string;
  step: number;
  round: number;
}

export function drillId(lesson: string, { id }: Pick<StepVersion, "id">, round: number): string {
  return `${lesson}-s${stepNumber(id)}-r${round}`;
}

export function drillIn(id: string): Drill | undefined {
  const [, lesson, step, round] = /^(u\d+-l\d+)-s(\d)-r(\d{1,4})$/.exec(id) ?? [];
  return lesson === undefined ? undefined : { lesson, step: Number(step), round: Number(round) };
}

/** Only work that tests check is done again. */
export function isDrillable({ kind }: StepVersion): boolean {
  return kind !== "predict" && kind !== "self-check";
}

/** The longest step, and the last of those. */
export function hardestStep({ versions }: Pick<LessonEntry, "versions">): StepVersion | undefined {
  return versions.steps
    .filter(isDrillable)
    .toReversed()
    .sort((a, b) => b.minutes - a.minutes)[0];
}

/** A lesson's entry, or that of one of its drills. */
export function entryIn<Entry extends LessonEntry>(lessons: Entry[], id: string): Entry | undefined {
  const drill = drillIn(id);
  const entry = lessons.find((lesson) => lesson.id === (drill?.lesson ?? id));
  if (!drill || !entry) return entry;
  const steps = entry.versions.steps.filter((step) => isDrillable(step) && stepNumber(step.id) === drill.step);
  const isTested = steps.length > 0 && entry.exercise !== "self-checked";
  return isTested ? { ...entry, id, questions: 0, project: null, versions: { steps, questions: [] } } : undefined;
}
