import type { Finding } from "@coursewright/contracts";
import { spansOf } from "@coursewright/course/markdown";
import { blocking } from "../blocking.ts";
import { type LessonWork, stepsOf } from "./lesson-work.ts";

const RUN = 6;
const MIN_OWN_WORDS = 12;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function runsOf(words: string[]): string[] {
  return words.slice(RUN - 1).map((_, start) => words.slice(start, start + RUN).join(" "));
}

/** How many words stand in no run of words that the sources also have. */
function ownWords(words: string[], known: Set<string>): number {
  const quoted = runsOf(words).flatMap((run, start) =>
    known.has(run) ? Array.from({ length: RUN }, (_, step) => start + step) : [],
  );
  return words.length - new Set(quoted).size;
}

/** An idea is in the teacher's own words, and all the code that a lesson shows is code that is run. */
export function stepsTeach({ assignment: { claims, passages, plan }, lesson }: LessonWork): Finding[] {
  const known = new Set([...claims, ...passages].flatMap(({ text }) => runsOf(wordsOf(text))));
  const hasBlock = (markdown: string): boolean => spansOf(markdown).some(({ node }) => node.type === "code");
  const findings = stepsOf(lesson).flatMap(({ id, idea, task }) => {
    const words = wordsOf(idea);
    const faults: [boolean, string, string][] = [
      [
        ownWords(words, known) < Math.max(MIN_OWN_WORDS, words.length / 3),
        "does-not-teach",
        "It does little but repeat its sources. Say why, and what goes wrong, in your own words.",
      ],
      [
        [idea, task].some(hasBlock),
        "code-is-not-run",
        "Its idea or its task has a block of code, which nothing runs. Move it to the example.",
      ],
    ];
    return faults.flatMap(([isFaulty, check, detail]) => (isFaulty ? blocking("lesson", check, id, detail) : []));
  });
  const showsNoCode = plan.toolchain && lesson.steps.length > 0 && lesson.steps.every(({ example }) => !example);
  return showsNoCode
    ? [...findings, blocking("lesson", "shows-no-code", "lesson", "No step has an example.")]
    : findings;
}
