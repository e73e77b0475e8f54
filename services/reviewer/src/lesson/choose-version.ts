import { isDeepStrictEqual } from "node:util";
import { type ApprovedLesson, isStaleFact, isStepId, type LessonInSteps } from "@coursewright/contracts";

const WORTH = { step: 6, question: 1, unverified: 100 };

/** How much of a lesson is withheld. A lesson in one piece that lost its exercise counts as several steps. */
function withheld({ problems }: ApprovedLesson): { steps: number; questions: number; others: number } {
  const parts = [...new Set(problems.filter((problem) => !isStaleFact(problem)).map(({ part }) => part))];
  const steps = parts.filter(isStepId).length;
  const questions = parts.filter((part) => /^q\d+$/.test(part)).length;
  return { steps: steps + (parts.includes("exercise") ? 3 : 0), questions, others: parts.length - steps - questions };
}

/** The try that loses least, and the latest of those. */
function bestOf(tries: LessonInSteps[]): LessonInSteps | undefined {
  function cost(lesson: LessonInSteps): number {
    const { steps, questions, others } = withheld(lesson);
    return steps * WORTH.step + (questions + others) * WORTH.question;
  }
  return tries.toReversed().sort((a, b) => cost(a) - cost(b))[0];
}

function lossesOf(next: LessonInSteps, shipped: ApprovedLesson): { worth: number; what: string }[] {
  const [now, before] = [withheld(next), withheld(shipped)];
  return [
    { worth: (now.steps - before.steps) * WORTH.step, what: "a step failed its checks" },
    { worth: (now.questions - before.questions) * WORTH.question, what: "the quiz has fewer sound questions" },
    { worth: shipped.run?.isolation && !next.run?.isolation ? WORTH.unverified : 0, what: "no sandbox ran the code" },
  ].filter(({ worth }) => worth > 0);
}

function isSame(next: LessonInSteps, shipped: ApprovedLesson): boolean {
  const parts = ["steps", "exercise", "docsBehind", "quiz"] as const;
  // A stored lesson has no field that is undefined.
  const stored = JSON.parse(JSON.stringify(next));
  return (
    "steps" in shipped &&
    parts.every((part) => isDeepStrictEqual(stored[part], shipped[part])) &&
    next.problems.length >= shipped.problems.length
  );
}

/**
 * The version to ship, from a round's tries, oldest first. A shipped lesson gives way only to one that is no worse. If
 * it teaches a stale fact, putting that right is worth one step.
 */
export function chooseVersion(tries: LessonInSteps[], shipped: ApprovedLesson | undefined): ApprovedLesson | undefined {
  if (!shipped) return bestOf(tries);
  const allowed = shipped.problems.some(isStaleFact) ? WORTH.step : 0;
  const changed = tries.filter((each) => !isSame(each, shipped));
  const better = bestOf(
    changed.filter((each) => lossesOf(each, shipped).reduce((sum, { worth }) => sum + worth, 0) <= allowed),
  );
  if (better) return { ...better, revision: { outcome: "revised", reason: null } };

  // It names no finding's details, which could quote the answer to the exercise that stays.
  const best = bestOf(changed);
  const lost = best
    ? lossesOf(best, shipped).map(({ what }) => what)
    : tries.length === 0
      ? ["the exercise failed its checks"]
      : [];
  const reason = lost.length > 0 ? `In the new version, ${lost.join(", and ")}.` : "The repair changed nothing.";
  return { ...shipped, revision: { outcome: "kept", reason } };
}
