import { asTyped, type Finding, type Program, questionId } from "@coursewright/contracts";
import { runtimeFor } from "@coursewright/runtimes";
import { blocking } from "../blocking.ts";
import { type LessonWork, runOf, stepsOf } from "./lesson-work.ts";

const EVIDENCE_CHARS = 2000;
const TYPED_CHARS = 40;

/** Each example does what its writer says, and each answer that is typed is what its program really prints. */
export function programsHold({ assignment: { plan }, lesson, run }: LessonWork): Finding[] {
  function prediction(part: string, program: Program, answer: string): Finding[] {
    const fault = (detail: string): Finding[] => [blocking("lesson", "wrong-prediction", part, detail)];
    if (!plan.toolchain) return fault("It has a program, and nothing can be run in this course.");
    if (/[,\n]/.test(answer.trim()) || answer.length > TYPED_CHARS)
      return fault(`Its answer is typed, so it must be one line of at most ${TYPED_CHARS} characters, with no comma.`);
    const ran = runOf(run, program);
    if (!ran) return [];
    if (!ran.ok) return fault(`Its program does not run:\n${ran.output.slice(0, EVIDENCE_CHARS)}`);
    const printed = runtimeFor(plan.toolchain.runtime).prediction?.read(ran.output) ?? ran.output;
    return asTyped(printed) === asTyped(answer)
      ? []
      : fault(`Its program prints this, which is not its answer:\n${printed.slice(0, 500)}`);
  }

  const examples = stepsOf(lesson).flatMap(({ id, example }) => {
    const ran = runOf(run, example);
    if (!ran || ran.ok !== (example?.shows === "error")) return [];
    const output = ran.output.slice(0, EVIDENCE_CHARS);
    return ran.ok
      ? blocking(
          "lesson",
          "example-runs",
          id,
          `Its example is meant to be rejected, and it runs. It prints:\n${output}`,
        )
      : blocking("lesson", "example-fails", id, `Its example does not run:\n${output}`);
  });
  return [
    ...examples,
    ...stepsOf(lesson).flatMap(({ id, work }) =>
      work.kind === "predict" ? prediction(id, work.program, work.answer) : [],
    ),
    ...lesson.quiz.flatMap(({ program, right }, index) =>
      program ? prediction(questionId(index), program, right.join()) : [],
    ),
  ];
}
