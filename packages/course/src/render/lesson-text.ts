import type { ApprovedLesson, Assignment, Claim, Finding } from "@coursewright/contracts";
import { gapFile } from "@coursewright/exercises/gaps";
import type { LessonText } from "@coursewright/learning/model";
import { isByHand, runtimeFor } from "@coursewright/runtimes";
import { linkCitations } from "../markdown/citations.ts";
import { codeBlock, escapeInline, inertLine, inertMarkdown } from "../markdown/inert.ts";
import { passageHref, passageLabel } from "./passage-label.ts";
import { stepOf } from "./step-of.ts";

const SOURCES = "../../../SOURCES.md";

/** A model's text for a place that shows no citations. */
export function uncited(markdown: string): string {
  return linkCitations(inertMarkdown(markdown), () => "");
}

export function describeProblem({ part, detail }: Finding): string {
  const what = /^q\d+$/.test(part)
    ? "A quiz question is withheld"
    : part === "exercise" || part === "example"
      ? `The ${part} is withheld`
      : `In the ${part}`;
  return `${what}: ${uncited(inertLine(detail.length > 400 ? `${detail.slice(0, 400)}…` : detail))}`;
}

/** Returns what the lesson shows, and the claims that it cites in the order of their numbers. */
export function lessonText(assignment: Assignment, lesson: ApprovedLesson): { text: LessonText; cited: Claim[] } {
  const { planned, plan, objectives, claims, passages } = assignment;
  const cited: Claim[] = [];
  const passagesOf = (claim: Claim): Assignment["passages"] =>
    claim.passages.flatMap((id) => passages.filter((passage) => passage.id === id));
  const prose = (markdown: string): string =>
    linkCitations(inertMarkdown(markdown), (id) => {
      const claim = claims.find((each) => each.id === id);
      const [passage] = claim ? passagesOf(claim) : [];
      if (!claim || !passage) return "";
      if (!cited.includes(claim)) cited.push(claim);
      return ` [[${cited.indexOf(claim) + 1}]](${passageHref(passage, SOURCES)})`;
    });

  const { example, exercise, run, problems } = lesson;
  const blocks: string[] = [];
  if (problems.length > 0) {
    blocks.push(
      [
        "> **This lesson did not pass every check.**",
        ">",
        ...problems.map((problem) => `> - ${describeProblem(problem)}`),
      ].join("\n"),
    );
  }
  if (!run?.isolation) blocks.push("> **Unverified:** no tool has run the code in this lesson.");
  blocks.push(
    inertLine(planned.summary),
    ["After this lesson you can:", "", ...objectives.map(({ statement }) => `- ${inertLine(statement)}`)].join("\n"),
    prose(lesson.explanation),
  );

  for (const { claim: id, instead } of lesson.docsBehind) {
    const claim = claims.find((each) => each.id === id);
    if (claim)
      blocks.push(
        `> **The docs are behind.** They say: ${prose(inertLine(`${claim.text} [${id}]`))} The tool, which wins: ${uncited(inertLine(instead))}`,
      );
  }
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
  const steps: LessonText["steps"] = [];
  if (exercise && plan.toolchain && isByHand(plan.toolchain, exercise.files)) {
    const list = exercise.gaps.map(({ instruction }, index) => `${index + 1}. ${prose(inertLine(instruction))}`);
    steps.push({ ...stepOf([prose(exercise.task), list.join("\n")].join("\n\n"), list.length, []), kind: "do" });
  } else if (exercise) {
    const task = prose(exercise.task);
    const gaps = exercise.gaps.map(
      ({ name, instruction }) =>
        `- **${name}**, in ${escapeInline(gapFile(exercise, name))}: ${prose(inertLine(instruction))}`,
    );
    steps.push(stepOf([task, "Each gap is marked `TODO`:", gaps.join("\n")].join("\n\n"), gaps.length, []));
  } else if (lesson.selfCheck) {
    const checklist = lesson.selfCheck.checklist.map((item) => uncited(inertLine(item)));
    const text = [
      prose(lesson.selfCheck.task),
      "No tool can check this one, so check it yourself. A good answer does all of this:",
      checklist.map((item) => `- [ ] ${item}`).join("\n"),
    ];
    steps.push(stepOf(text.join("\n\n"), 0, checklist));
  }
  const links = (claim: Claim): string =>
    passagesOf(claim)
      .map((passage) => `[${passageLabel(passage)}](${passageHref(passage, SOURCES)})`)
      .join("; ");
  const sources = cited.map((claim, index) => `${index + 1}. ${inertLine(claim.text)} (${links(claim)})`).join("\n");
  const runtime = (exercise && plan.toolchain?.runtime) ?? null;
  return { text: { id: planned.id, runtime, reading: blocks.join("\n\n"), steps, sources }, cited };
}
