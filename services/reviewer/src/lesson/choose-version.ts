import { isDeepStrictEqual } from "node:util";
import { type ApprovedLesson, type Finding, isStaleFact } from "@coursewright/contracts";
import { costOfWithholding, WORTH } from "./withhold-failures.ts";

/** An explanation with one of these rests on no current fact, and so is no better than one that names its stale facts. */
const UNFOUNDED = ["no-citation", "unknown-citation"];

interface Loss {
  worth: number;
  what: string;
}

/**
 * The version to ship, from a round's tries, oldest first. A shipped lesson gives way only to one that is no worse. If
 * it teaches a stale fact, putting that right is worth as much as an explanation, which is less than an exercise.
 */
export function chooseVersion(tries: ApprovedLesson[], shipped: ApprovedLesson | undefined): ApprovedLesson {
  if (!shipped) return bestOf(tries);
  const allowed = shipped.problems.some(isStaleFact) ? WORTH.explanation : 0;
  const changed = tries.filter((each) => !isSame(each, shipped));
  const noWorse = changed.filter(
    (each) => lossesOf(each, shipped).reduce((sum, { worth }) => sum + worth, 0) <= allowed,
  );
  if (noWorse.length > 0) return { ...bestOf(noWorse), revision: { outcome: "revised", reason: null } };

  // It names no finding's details, which could quote the answer to the exercise that stays.
  const lost = changed.length > 0 ? lossesOf(bestOf(changed), shipped).map(({ what }) => what) : [];
  const reason = lost.length > 0 ? `In the new version, ${lost.join(", and ")}.` : "The repair changed nothing.";
  return { ...shipped, revision: { outcome: "kept", reason } };
}

/** The try whose problems cost least, and the latest of those. */
function bestOf(tries: ApprovedLesson[]): ApprovedLesson {
  return tries.reduce((best, each) =>
    costOfWithholding(each.problems) <= costOfWithholding(best.problems) ? each : best,
  );
}

function isSame(a: ApprovedLesson, b: ApprovedLesson): boolean {
  const parts = ["explanation", "example", "exercise", "selfCheck", "docsBehind", "quiz"] as const;
  return parts.every((part) => isDeepStrictEqual(a[part], b[part])) && a.problems.length >= b.problems.length;
}

function lossesOf(next: ApprovedLesson, shipped: ApprovedLesson): Loss[] {
  const inExplanation = ({ problems }: ApprovedLesson): Finding[] =>
    problems.filter((problem) => problem.part === "explanation" && !isStaleFact(problem));
  const hasExercise = ({ exercise, selfCheck }: ApprovedLesson): boolean => exercise !== null || selfCheck !== null;
  const losses: Loss[] = [];
  function lose(isLost: boolean, worth: number, what: string): void {
    if (isLost) losses.push({ worth, what });
  }
  const isUnfounded = (lesson: ApprovedLesson): boolean =>
    inExplanation(lesson).some(({ check }) => UNFOUNDED.includes(check));
  const lostQuestions = shipped.quiz.length - next.quiz.length;

  lose(hasExercise(shipped) && !hasExercise(next), WORTH.exercise, "the exercise failed its checks");
  lose(Boolean(shipped.run?.isolation && !next.run?.isolation), WORTH.exercise, "no sandbox ran the code");
  if (isUnfounded(next) && !isUnfounded(shipped))
    lose(true, Number.POSITIVE_INFINITY, "the docs do not back the explanation");
  else
    lose(
      inExplanation(next).length > inExplanation(shipped).length,
      WORTH.explanation,
      "the explanation failed its checks",
    );
  lose(shipped.example !== null && next.example === null, WORTH.example, "the example failed its checks");
  lose(lostQuestions > 0, lostQuestions * WORTH.question, "the quiz has fewer sound questions");
  return losses;
}
