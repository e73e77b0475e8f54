import type { ApprovedLesson, Assignment, Claim, Finding } from "@coursewright/contracts";
import { gapFile, runtimeFor } from "@coursewright/exercises/gaps";
import { linkCitations } from "../markdown/citations.ts";
import { codeBlock, escapeInline, inertLine, inertMarkdown } from "../markdown/inert.ts";
import { passageHref, passageLabel } from "./passage-label.ts";

const HEADINGS = { lesson: "Exercise", project: "Project", capstone: "Capstone", exam: "Exercise" };
/** Without it, `npx tsc` offers to fetch an unrelated package of that name. */
const NODE_BY_HAND =
  "Before you run `node` or `npx` yourself, get Node 24 or later and run `npm install` in that folder.";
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

/** Returns the lesson's page, and the claims that it cites in the order of their numbers. */
export function lessonReadme(assignment: Assignment, lesson: ApprovedLesson): { text: string; cited: Claim[] } {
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
  const blocks = [`# ${inertLine(planned.title)}`];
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
  if (exercise) {
    const gaps = exercise.gaps.map(
      ({ name, instruction }) =>
        `- **${name}**, in ${escapeInline(gapFile(exercise, name))}: ${prose(inertLine(instruction))}`,
    );
    const byHand = plan.toolchain && runtimeFor(plan.toolchain.runtime).platform === "node" ? [NODE_BY_HAND] : [];
    blocks.push(
      `## ${HEADINGS[planned.kind]}`,
      prose(exercise.task),
      "Each gap is marked `TODO` in the `exercise` folder:",
      gaps.join("\n"),
      ["Run `learn check` to test your work, and `learn hint` if you are stuck.", ...byHand].join(" "),
    );
  }
  if (lesson.selfCheck) {
    blocks.push(
      `## ${HEADINGS[planned.kind]}`,
      prose(lesson.selfCheck.task),
      "No tool can check this one, so check it yourself. A good answer does all of this:",
      lesson.selfCheck.checklist.map((item) => `- [ ] ${uncited(inertLine(item))}`).join("\n"),
      "Run `learn check` when yours does, and `learn solution` for a model answer.",
    );
  }
  if (lesson.quiz.length > 0) blocks.push("## Quiz", "Run `learn quiz` when you are ready.");
  if (cited.length > 0) {
    const links = (claim: Claim): string =>
      passagesOf(claim)
        .map((passage) => `[${passageLabel(passage)}](${passageHref(passage, SOURCES)})`)
        .join("; ");
    blocks.push(
      "## Sources",
      cited.map((claim, index) => `${index + 1}. ${inertLine(claim.text)} (${links(claim)})`).join("\n"),
    );
  }
  return { text: `${blocks.join("\n\n")}\n`, cited };
}
