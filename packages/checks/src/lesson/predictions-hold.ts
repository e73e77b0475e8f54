import { type Finding, oneLine, questionId } from "@coursewright/contracts";
import { asPrinted } from "@coursewright/course/markdown";
import { runtimeFor } from "@coursewright/runtimes";
import { blocking } from "../blocking.ts";
import type { LessonWork } from "./lesson-work.ts";

/** The key of a predict-the-output question is what its program really prints, and no other option says that too. */
export function predictionsHold({ assignment: { plan, planned }, lesson: { quiz }, run }: LessonWork): Finding[] {
  if (plan.toolchain && planned.kind !== "exam" && quiz.every(({ program }) => program === null)) {
    return [blocking("lesson", "no-prediction", "quiz", "No question asks what a program prints.")];
  }
  return quiz.flatMap(({ program, options, answer }, index) => {
    const fault = (detail: string): Finding => blocking("lesson", "wrong-prediction", questionId(index), detail);
    if (program !== null && !plan.toolchain) return fault("It has a program, and nothing can be run in this course.");
    const ran = run?.predictions[index];
    if (program === null || !ran) return [];
    if (!ran.ok) return fault(`Its program does not run:\n${ran.output.slice(0, 1500)}`);
    const printed = (plan.toolchain && runtimeFor(plan.toolchain.runtime).prediction?.read(ran.output)) ?? ran.output;
    const matching = [...options.keys()].filter((place) => asPrinted(options[place] ?? "") === oneLine(printed));
    return matching.join() === String(answer)
      ? []
      : fault(`Its program prints this, which must be the right option and no other:\n${printed.slice(0, 500)}`);
  });
}
