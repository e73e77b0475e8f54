import { ECOSYSTEMS } from "@coursewright/contracts";
import type { LessonEntry, LessonText } from "@coursewright/learning/model";
import { inertLine } from "../markdown/inert.ts";

const HEADINGS: Record<string, string | undefined> = { project: "Project", capstone: "Capstone" };
const BY_TESTS =
  "Your files are in the `exercise` folder. Run `learn check` to test your work, and `learn hint` if you are stuck.";
/** Without it, `npx tsc` offers to fetch an unrelated package of that name. */
const NODE_BY_HAND =
  " Before you run `node` or `npx` yourself, get Node 24 or later and run `npm install` in that folder, whose `.npmrc` turns install scripts off.";
const BY_CHECKLIST = "Run `learn check` when yours does, and `learn solution` for a model answer.";

/** The whole lesson for a terminal or an editor: its README, and what `learn next` shows. */
export function lessonPage(entry: LessonEntry, { runtime, reading, steps, sources }: LessonText): string {
  const hasManifest = runtime !== null && runtime !== "sql" && ECOSYSTEMS[runtime] === "npm";
  const blocks = [
    `# ${inertLine(entry.title)}`,
    reading,
    ...steps.flatMap(({ kind, text }) => [
      `## ${HEADINGS[entry.kind] ?? "Exercise"}`,
      text,
      kind === "self-check" ? BY_CHECKLIST : BY_TESTS + (hasManifest ? NODE_BY_HAND : ""),
    ]),
    ...(entry.questions > 0 ? ["## Quiz", "Run `learn quiz` when you are ready."] : []),
    ...(sources === "" ? [] : ["## Sources", sources]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
