import type { LessonEntry, LessonText } from "@coursewright/learning/model";
import { runtimeFor } from "@coursewright/runtimes";
import { inertLine } from "../markdown/inert.ts";

const HEADINGS: Record<string, string | undefined> = { project: "Project", capstone: "Capstone" };
const BY_TESTS =
  "Your files are in the `exercise` folder. Run `learn check` to test your work, and `learn hint` if you are stuck.";
const BY_HAND =
  "Run `learn shell` and do it there. Then `learn check` judges what you left, and `learn hint` helps if you are stuck.";
const BY_CHECKLIST = "Run `learn check` when yours does, and `learn solution` for a model answer.";

/** The whole lesson for a terminal or an editor: its README, and what `learn next` shows. */
export function lessonPage(entry: LessonEntry, { runtime, reading, steps, sources }: LessonText): string {
  const onYourOwn = runtime && runtimeFor(runtime).onYourOwn;
  const how = { "self-check": BY_CHECKLIST, do: BY_HAND, write: onYourOwn ? `${BY_TESTS} ${onYourOwn}` : BY_TESTS };
  const blocks = [
    `# ${inertLine(entry.title)}`,
    reading,
    ...steps.flatMap(({ kind, text }) => [`## ${HEADINGS[entry.kind] ?? "Exercise"}`, text, how[kind]]),
    ...(entry.questions > 0 ? ["## Quiz", "Run `learn quiz` when you are ready."] : []),
    ...(sources === "" ? [] : ["## Sources", sources]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
