import type { Assignment, LessonInOnePiece } from "@coursewright/contracts";
import { gapFile } from "@coursewright/exercises/gaps";
import type { LessonText, StepText } from "@coursewright/learning/model";
import { runtimeFor } from "@coursewright/runtimes";
import { codeBlock, escapeInline, inertLine } from "../markdown/inert.ts";
import { type Citer, uncited } from "./citer.ts";
import { docsBehindNotes, noticesOf } from "./notices.ts";
import { stepOf } from "./step-of.ts";

function exerciseOf({ exercise, selfCheck }: LessonInOnePiece, { prose }: Citer): StepText[] {
  if (exercise) {
    const task = prose(exercise.task);
    const gaps = exercise.gaps.map(
      ({ name, instruction }) =>
        `- **${name}**, in ${escapeInline(gapFile(exercise, name))}: ${prose(inertLine(instruction))}`,
    );
    return [stepOf([task, "Each gap is marked `TODO`:", gaps.join("\n")].join("\n\n"), gaps.length, [])];
  }
  if (!selfCheck) return [];
  const checklist = selfCheck.checklist.map((item) => uncited(inertLine(item)));
  const text = [
    prose(selfCheck.task),
    "No tool can check this one, so check it yourself. A good answer does all of this:",
    checklist.map((item) => `- [ ] ${item}`).join("\n"),
  ];
  return [stepOf(text.join("\n\n"), 0, checklist)];
}

export function textInOnePiece(
  assignment: Assignment,
  lesson: LessonInOnePiece,
  citer: Citer,
): Pick<LessonText, "reading" | "steps"> {
  const { planned, plan, objectives } = assignment;
  const [{ example, run }, { prose }] = [lesson, citer];
  const blocks = [
    ...noticesOf(lesson, lesson.problems),
    inertLine(planned.summary),
    ["After this lesson you can:", "", ...objectives.map(({ statement }) => `- ${inertLine(statement)}`)].join("\n"),
    prose(lesson.explanation),
    ...docsBehindNotes(assignment, lesson.docsBehind, citer),
  ];
  if (example) {
    blocks.push(
      "## Worked example",
      prose(example.intro),
      codeBlock(example.code, plan.toolchain ? runtimeFor(plan.toolchain.runtime).fence : ""),
    );
    if (run?.example?.output.trim())
      blocks.push(example.fails ? "The tool rejects it:" : "Running it prints:", codeBlock(run.example.output, "text"));
    blocks.push(prose(example.walkthrough));
  }
  const steps = exerciseOf(lesson, citer).map((step) => ({ ...step, objectives: objectives.map(({ id }) => id) }));
  return { reading: blocks.join("\n\n"), steps };
}
