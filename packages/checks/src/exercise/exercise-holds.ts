import { type Exercise, exerciseOf, type Finding, isMilestone, stepId, type Toolchain } from "@coursewright/contracts";
import { exerciseProblems, variantFiles } from "@coursewright/exercises/gaps";
import { isByHand, ruleTests } from "@coursewright/runtimes";
import type { LessonWork } from "../lesson/lesson-work.ts";
import { exerciseFault, runFindings } from "./run-findings.ts";

function kindsFit({ assignment, lesson }: LessonWork, exercise: Exercise, toolchain: Toolchain): Finding[] {
  const byHand = isByHand(toolchain, exercise.files);
  if (byHand && isMilestone(assignment)) {
    return [exerciseFault("exercise-layout", "A milestone is written in files, and not done by hand.")];
  }
  const allowed = byHand ? ["do"] : assignment.soFar ? ["write"] : ["write", "fix"];
  return lesson.steps.flatMap(({ work }, index) =>
    "stub" in work && !allowed.includes(work.kind)
      ? exerciseFault(
          "wrong-kind",
          `In this exercise, a step with a gap is of the kind ${allowed.join(" or ")}.`,
          stepId(index),
        )
      : [],
  );
}

/** A rule is fair if the task says it, and of use if the code does not meet it before the step is done. */
function rulesHold({ lesson }: LessonWork, exercise: Exercise, toolchain: Toolchain): Finding[] {
  return exercise.gaps.flatMap((gap, index) => {
    const { name, rule } = gap;
    if (!rule) return [];
    const fault = (detail: string): Finding => exerciseFault("rule-is-unfair", detail, name);
    if (isByHand(toolchain, exercise.files)) return fault("Work that is done by hand has no code for a rule to read.");
    const task = lesson.steps.find((_, place) => stepId(place) === name)?.task ?? "";
    const isSaid = (word: string): boolean => task.toLowerCase().includes(word.toLowerCase());
    if (!rule.avoids.every(isSaid) || (rule.uses.length > 0 && !rule.uses.some(isSaid))) {
      return fault("The task must name what its rule asks for and what it forbids.");
    }
    const open = variantFiles(
      exercise,
      toolchain,
      exercise.gaps.slice(index).map((each) => each.name),
    );
    const isIdle = rule.uses.length > 0 && ruleTests(gap, open)[0]?.passed;
    return isIdle
      ? fault("The code meets this rule before the step is done, so it proves nothing. Test the behaviour.")
      : [];
  });
}

/** Each step's stub and wrong answers fail its tests, and its solution passes them while the later gaps are open. */
export function exerciseHolds(work: LessonWork): Finding[] {
  const [exercise, { toolchain }] = [exerciseOf(work.lesson), work.assignment.plan];
  if (!exercise || !toolchain) return [];
  const layout = exerciseProblems(exercise, toolchain).map((problem) => exerciseFault("exercise-layout", problem));
  if (layout.length > 0) return layout;
  const names = work.run?.exercise?.solution.tests.map(({ name }) => name) ?? [];
  const repeated = work.assignment.soFar?.kept.filter((name) => names.indexOf(name) !== names.lastIndexOf(name)) ?? [];
  return [
    ...kindsFit(work, exercise, toolchain),
    ...rulesHold(work, exercise, toolchain),
    ...exercise.gaps
      .filter(({ wrong }) => wrong.length === 0)
      .map(({ name }) =>
        exerciseFault(
          "no-wrong-answer",
          "Give a wrong answer that a learner might write, and that the tests catch.",
          name,
        ),
      ),
    ...repeated
      .slice(0, 1)
      .map((name) =>
        exerciseFault("exercise-layout", `An earlier milestone has a test named "${name}" too. Rename yours.`),
      ),
    ...(work.run?.exercise ? runFindings(work.run.exercise) : []),
  ];
}
