import { claimIsGrounded, quotesSolution } from "@coursewright/checks";
import {
  type ApprovedLesson,
  type Exercise,
  type Passage,
  type TutorAnswer,
  type TutorQuestion,
  textsOf,
} from "@coursewright/contracts";
import { inertMarkdown, linkCitations, rewriteSpans, withoutBareIds } from "@coursewright/course/markdown";
import { gapSolutions } from "@coursewright/exercises/gaps";
import type { TutorReply } from "./prompts/tutor.ts";

export interface Material {
  asked: TutorQuestion;
  lesson: ApprovedLesson;
  passages: Passage[];
}

const NOT_IN_SOURCES = "This course's sources do not hold the answer to that.";
const LEFT_OUT = "Part of the answer is left out, because the sources do not bear it out.";
/** Shorter code is a name or a value, which any nudge may mention. */
const LEAST_SECRET_CHARS = 8;

/** Keeps the paragraphs whose citations hold, unless together they would solve a gap that the learner has not. */
export function checkAnswer(reply: TutorReply, { asked, lesson, passages }: Material): TutorAnswer {
  const attempt = asked.attempt?.files.map(({ content }) => content).join("\n") ?? "";
  const page = textsOf(lesson).join("\n");
  const whole = reply.paragraphs.map(({ text }) => text).join("\n");
  const [gap] = lesson.exercise
    ? givenAway(whole, lesson.exercise, { attempt, page, passed: asked.attempt?.passed ?? [] })
    : [];
  if (gap) {
    const hints = "steps" in lesson ? lesson.steps.find(({ id }) => id === gap)?.hints : lesson.exercise?.hints;
    const nudge = `That step is yours to take, so here is a nudge and not the code. ${hints?.[0] ?? ""}`;
    return { status: "answered", answer: shown(nudge), inSources: true, passages: [] };
  }

  // Once the exercise is passed, a fix may be shown, and its code names need be in no source.
  const isPassed = lesson.exercise?.gaps.every(({ name }) => asked.attempt?.passed?.includes(name));
  const fixes = isPassed
    ? [
        ...(whole.match(/```[\s\S]*?```/g) ?? []),
        ...reply.paragraphs.flatMap((each) => (each.passages.length > 0 ? [] : each.text)),
      ]
    : [];
  const known = [page, asked.question, attempt, ...(asked.attempt?.failures ?? []), ...fixes].join("\n");
  const context: Passage = { id: "context", source: "", headings: [], link: "", text: known };
  const grounded = reply.paragraphs.filter(({ text, passages: ids }) => {
    const claim = { id: "", objective: "", text: shown(text).replace(/```\w*/g, "`"), passages: [...ids, context.id] };
    return !ids.includes(context.id) && claimIsGrounded(claim, [...passages, context]).length === 0;
  });
  if (grounded.length === 0) return { status: "answered", answer: NOT_IN_SOURCES, inSources: false, passages: [] };

  const ids = [...new Set(grounded.flatMap((paragraph) => paragraph.passages))];
  const marks = (cited: string[]): string => [...new Set(cited)].map((each) => ` [${ids.indexOf(each) + 1}]`).join("");
  // A mark after a closing fence would keep the fence from closing.
  const answer = grounded.map(({ text, passages: cited }) => shown(text).replace(/(```|~~~)$/, "$1\n") + marks(cited));
  return {
    status: "answered",
    answer: [...answer, ...(grounded.length < reply.paragraphs.length ? [LEFT_OUT] : [])].join("\n\n"),
    inSources: reply.inSources,
    passages: ids.flatMap((each) => passages.find((passage) => passage.id === each) ?? []),
  };
}

/** The gaps still to do whose code the text holds. `quotesSolution` lets a short one through, since a lesson may have to show it. */
function givenAway(
  text: string,
  exercise: Exercise,
  { attempt, page, passed }: { attempt: string; page: string; passed: string[] },
): string[] {
  const bare = (code: string): string => code.replace(/^\s*return\b|[\s;"'`]/g, "");
  const isNews = (code: string): boolean =>
    code.length >= LEAST_SECRET_CHARS && bare(text).includes(code) && !bare(attempt + page).includes(code);
  const solved = quotesSolution(attempt, exercise);
  const quoted = quotesSolution(text, exercise).filter((gap) => !solved.includes(gap));
  const spelled = gapSolutions(exercise).flatMap(({ name, code }) => (isNews(bare(code)) ? name : []));
  return [...quoted, ...spelled].filter((gap) => !passed.includes(gap));
}

/** With no link, no HTML, no id, and no citation mark of the model's own making. */
function shown(markdown: string): string {
  const uncited = linkCitations(inertMarkdown(markdown), () => "");
  return rewriteSpans(
    withoutBareIds(uncited, (id) => id.startsWith("p")),
    (source, node) => (node.type === "text" ? source.replace(/ \[\d+\]/g, "") : undefined),
  );
}
