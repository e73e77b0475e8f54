import { isInSteps, type LessonEntry, type LessonText, stepHeading } from "@coursewright/learning/model";
import { runtimeFor } from "@coursewright/runtimes";
import { inertLine } from "../markdown/inert.ts";

const HEADINGS: Record<string, string | undefined> = { project: "Project", capstone: "Capstone" };
const BY_HAND =
  "Run `learn shell` and do it there. Then `learn check` judges what you left, and `learn hint` helps if you are stuck.";
const BY_CHECKLIST = "Run `learn check` when yours does, and `learn solution` for a model answer.";

function howToWork({ project }: LessonEntry, { runtime, steps }: LessonText): string {
  if (steps.some(({ kind }) => kind === "self-check")) return BY_CHECKLIST;
  if (steps.some(({ kind }) => kind === "do")) return BY_HAND;
  const folder = project ? "the course's `project`" : "the `exercise`";
  const onYourOwn = runtime && runtimeFor(runtime).onYourOwn;
  return `Your files are in ${folder} folder. Run \`learn check\` to test your work, and \`learn hint\` if you are stuck. ${onYourOwn ?? ""}`.trim();
}

/** The whole lesson, to read. */
export function lessonPage(entry: LessonEntry, text: LessonText): string {
  const { reading, steps, sources } = text;
  const work = isInSteps(text)
    ? [...steps.flatMap((step) => [`## ${stepHeading(step)}`, step.text]), "## Doing the steps", howToWork(entry, text)]
    : steps.flatMap((step) => [`## ${HEADINGS[entry.kind] ?? "Exercise"}`, step.text, howToWork(entry, text)]);
  const blocks = [
    `# ${inertLine(entry.title)}`,
    reading,
    ...work,
    ...(entry.questions > 0 ? ["## Quiz", "Run `learn quiz` when you are ready."] : []),
    ...(sources === "" ? [] : ["## Sources", sources]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
