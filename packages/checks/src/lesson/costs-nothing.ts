import { type Assignment, type Finding, questionId } from "@coursewright/contracts";
import { spansOf } from "@coursewright/course/markdown";
import { blocking } from "../blocking.ts";
import { helpOf, type LessonWork, stepsOf } from "./lesson-work.ts";

const START = String.raw`(?:^|&&|;)\s*(?:\$ )?(?:sudo )?(?:\w+=\S* )*`;
const APPLIES = new RegExp(String.raw`${START}(?:terraform|tofu) (?:-chdir=\S+ )?(?:apply|destroy)\b`, "m");
const CALLS_A_CLOUD = new RegExp(
  String.raw`${START}(?:aws (?!configure|help)[a-z0-9-]+ [a-z]|(?:gcloud|az) .*\b(?:create|deploy)\b|(?:cdk|sam) deploy\b)`,
  "m",
);
const OTHER_EMULATOR = /localstack|\b(?:tf|aws)local\b|(?:localhost|127\.0\.0\.1):4566/i;
const NAMES_A_CLOUD = /\b(?:aws|azurerm|google)(?:_[a-z]|\b)/i;

type Span = ReturnType<typeof spansOf>[number];

/** A block of code is a step to take. Inline code is one only after "run". */
function isCostly(markdown: string, { node, start }: Span, usesCloud: boolean): boolean {
  const isStep =
    node.type === "code" ||
    (node.type === "inlineCode" && /\b(run|type)\s+$/i.test(markdown.slice(Math.max(0, start - 8), start)));
  if (!isStep || !("value" in node)) return false;
  return CALLS_A_CLOUD.test(node.value) || OTHER_EMULATOR.test(node.value) || (usesCloud && APPLIES.test(node.value));
}

export function costlySteps(markdown: string, packages: string[]): Span[] {
  const usesCloud = NAMES_A_CLOUD.test([markdown, ...packages].join(" "));
  return spansOf(markdown).filter((span) => isCostly(markdown, span, usesCloud));
}

const packagesOf = ({ plan }: Assignment): string[] => Object.keys(plan.toolchain?.packages ?? {});

/** No lesson sends the learner to a real cloud account, or to an emulator that nobody set up. */
export function costsNothing({ assignment, lesson }: LessonWork): Finding[] {
  // An example that was run in the sandbox could reach nothing.
  const unrun = (code = ""): string => (assignment.plan.toolchain ? "" : `~~~~\n${code}\n~~~~`);
  const parts = {
    ...Object.fromEntries(
      stepsOf(lesson).map((step) => [step.id, [step.idea, unrun(step.example?.code), step.task, ...helpOf(step)]]),
    ),
    ...Object.fromEntries(lesson.quiz.map((question, index) => [questionId(index), [question.explanation]])),
  };
  const detail =
    "It has a step that could reach a real cloud account, or that needs an emulator that nobody set up. Run such a step through learn lab.";
  return Object.entries(parts).flatMap(([part, texts]) =>
    costlySteps(texts.join("\n\n"), packagesOf(assignment)).length > 0
      ? blocking("lesson", "could-cost-money", part, detail)
      : [],
  );
}
