import { type Assignment, isStaleFact, isStepId, type LessonInSteps, wholeProgram } from "@coursewright/contracts";
import { gapFile } from "@coursewright/exercises/gaps";
import type { LessonText, StepText } from "@coursewright/learning/model";
import { runtimeFor } from "@coursewright/runtimes";
import { citedIds } from "../markdown/citations.ts";
import { codeBlock, codeSpan, inertLine } from "../markdown/inert.ts";
import { type Citer, uncited } from "./citer.ts";
import { docsBehindNotes, noticesOf } from "./notices.ts";

type Step = LessonInSteps["steps"][number];

function workOf({ id, work }: Step, lesson: LessonInSteps, isOwnCode: boolean, fence: string): string[] {
  if (work.kind === "predict") return [codeBlock(work.program.code, fence)];
  if (work.kind === "self-check") {
    return [
      "No tool checks this step. A good answer does all of this:",
      work.checklist.map((item) => `- [ ] ${uncited(inertLine(item))}`).join("\n"),
    ];
  }
  return work.kind === "do" || isOwnCode || !lesson.exercise
    ? []
    : [`In ${codeSpan(gapFile(lesson.exercise, id))}, at \`TODO(${id})\`.`];
}

export function textInSteps(
  assignment: Assignment,
  lesson: LessonInSteps,
  citer: Citer,
): Pick<LessonText, "reading" | "steps"> {
  const { planned, plan } = assignment;
  const fence = plan.toolchain ? runtimeFor(plan.toolchain.runtime).fence : "";
  const isOwnCode = lesson.milestone !== null && lesson.milestone.first !== planned.id;
  const steps = lesson.steps.map((step): StepText => {
    const { id, title, objectives, minutes, idea, diagram, example, task, work } = step;
    const ran =
      example?.shows === "nothing"
        ? undefined
        : lesson.run?.programs.find(({ code }) => example && code === wholeProgram(example));
    const behind = lesson.docsBehind.filter(({ claim }) => citedIds(idea).includes(claim));
    const blocks = [
      citer.prose(idea),
      ...docsBehindNotes(assignment, behind, citer),
      ...(diagram ? [codeBlock(diagram, "text")] : []),
      ...(example ? [codeBlock(example.code, fence)] : []),
      ...(ran?.output.trim() ? [ran.ok ? "It prints:" : "It fails:", codeBlock(ran.output, "text")] : []),
      `**Your turn.** ${citer.prose(task)}`,
      ...workOf(step, lesson, isOwnCode, fence),
    ];
    const checklist = work.kind === "self-check" ? work.checklist.map((item) => uncited(inertLine(item))) : [];
    return {
      id,
      kind: work.kind,
      title: uncited(inertLine(title)),
      objectives,
      minutes,
      text: blocks.join("\n\n"),
      checklist,
    };
  });
  const told = lesson.problems.filter((problem) => isStepId(problem.part) || isStaleFact(problem));
  return { reading: [...noticesOf(lesson, told), inertLine(planned.summary)].join("\n\n"), steps };
}
