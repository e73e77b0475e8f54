import { type LessonWork, stepsOf } from "@coursewright/checks";
import {
  areOfOneSet,
  exerciseOf,
  type Finding,
  isBlocking,
  isMilestone,
  type LessonInSteps,
  optionsOf,
  type Question,
  questionId,
  questionsEach,
  type Review,
  type ShippedQuestion,
} from "@coursewright/contracts";
import { withGapsGiven } from "@coursewright/exercises/gaps";

/** The first of each objective's questions make the first sitting, which has no two of one set. */
function shipped(questions: (Question & { id: string })[], askedEach: number): ShippedQuestion[] {
  const all: ShippedQuestion[] = [];
  for (const question of questions) {
    const [{ id, objective, stem, program, right, explanation }, options] = [question, optionsOf(question)];
    const asked = all.filter((each) => each.objective === objective && !each.spare);
    all.push({
      ...{ id, objective, stem, explanation, options, program: program?.code ?? null },
      answer: program ? right.join() : [...right.keys()],
      spare: asked.length >= askedEach || asked.some((each) => areOfOneSet(each.options, options)),
    });
  }
  return all;
}

/**
 * A step or a question that fails is withheld, and so are the questions on an objective that no step is left for. A
 * withheld gap's code is given. Where the learner has no starter to be given it in, the later steps go too. Null if
 * nothing is left to do.
 */
export function withholdFailures(
  { draft, findings }: Review,
  { assignment, lesson, run }: LessonWork,
): LessonInSteps | null {
  const problems: Finding[] = findings.filter(isBlocking);
  const fails = (part: string): boolean => problems.some((problem) => problem.part === part);
  const all = stepsOf(lesson);
  const stop = all.findIndex(({ id, work }) => fails(id) && "stub" in work && (work.kind === "do" || assignment.soFar));
  const steps = all.slice(0, stop < 0 ? undefined : stop).filter(({ id }) => !fails(id));
  const gone = all.filter((step) => !steps.includes(step)).map(({ id }) => id);
  const isExam = assignment.planned.kind === "exam";
  const questions = lesson.quiz
    .map((question, index) => ({ ...question, id: questionId(index) }))
    .filter(
      ({ id, objective }) => !fails(id) && (isExam || steps.some(({ objectives }) => objectives.includes(objective))),
    );
  if (fails("exercise") || (isExam ? questions : steps.filter(({ work }) => work.kind !== "predict")).length === 0)
    return null;

  const exercise = assignment.plan.toolchain && exerciseOf(lesson);
  const { soFar, planned } = assignment;
  const followed = gone.filter((id) => !fails(id));
  return {
    ...{ draft, steps, run },
    exercise: exercise && withGapsGiven(exercise, gone),
    milestone: isMilestone(assignment)
      ? { first: soFar?.first ?? planned.id, kept: soFar?.kept ?? [], start: lesson.start }
      : null,
    docsBehind: run?.isolation ? lesson.docsBehind : [],
    quiz: shipped(questions, isExam ? Number.POSITIVE_INFINITY : questionsEach(assignment).asked),
    problems: [
      ...problems,
      ...followed.map(
        (part): Finding => ({
          check: "needs-a-withheld-step",
          severity: "blocking",
          stage: "lesson",
          part,
          detail: "",
        }),
      ),
    ],
  };
}
