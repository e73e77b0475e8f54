import {
  type ApprovedLesson,
  type Assignment,
  type Finding,
  isStaleFact,
  isStepId,
  stepNumber,
} from "@coursewright/contracts";
import { inertLine } from "../markdown/inert.ts";
import { type Citer, uncited } from "./citer.ts";

const DETAIL_CHARS = 400;

/** What was found wrong with a step or a question may quote it, or its answer, so only the check is named. */
export function describeProblem(problem: Finding): string {
  const { part, check, detail } = problem;
  const named = `(${check.replaceAll("-", " ")})`;
  if (isStepId(part)) return `Step ${stepNumber(part)} is withheld ${named}.`;
  if (/^q\d+$/.test(part)) return `A quiz question is withheld ${named}.`;
  if (part === "quiz" || (part === "lesson" && !isStaleFact(problem))) return `The ${part} falls short ${named}.`;
  const what = part === "exercise" || part === "example" ? `The ${part} is withheld` : `In the ${part}`;
  return `${what}: ${uncited(inertLine(detail.length > DETAIL_CHARS ? `${detail.slice(0, DETAIL_CHARS)}…` : detail))}`;
}

/** What stands at a lesson's top. */
export function noticesOf({ run }: ApprovedLesson, problems: Finding[]): string[] {
  const lines = [...new Set(problems.map((problem) => `> - ${describeProblem(problem)}`))];
  return [
    ...(lines.length > 0 ? [["> **This lesson did not pass every check.**", ">", ...lines].join("\n")] : []),
    ...(run?.isolation ? [] : ["> **Unverified:** no tool has run the code in this lesson."]),
  ];
}

export function docsBehindNotes(
  { claims }: Assignment,
  docsBehind: ApprovedLesson["docsBehind"],
  { prose }: Citer,
): string[] {
  return docsBehind.flatMap(({ claim: id, instead }) => {
    const claim = claims.find((each) => each.id === id);
    return claim
      ? `> **The docs are behind.** They say: ${prose(inertLine(`${claim.text} [${id}]`))} The tool, which wins: ${uncited(inertLine(instead))}`
      : [];
  });
}
