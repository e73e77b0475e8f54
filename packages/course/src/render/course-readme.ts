import type { ApprovedPlan } from "@coursewright/contracts";
import { serversOf } from "@coursewright/runtimes";
import type { Manifest, ManifestLesson } from "../folder/format.ts";
import { escapeInline, inertLine } from "../markdown/inert.ts";
import { type Versions, versionNotes } from "./version-notes.ts";

const HOW = `Run these from any folder inside this one:

| Command | What it does |
|---|---|
| \`learn next\` | Shows the step that you are on |
| \`learn check\` | Checks it |
| \`learn shell\` | Opens a shell with the lesson's tools |
| \`learn hint\` | Gives the next hint |
| \`learn quiz\` | Asks the lesson's questions |
| \`learn solution\` | Shows the answer, once you have tried |
| \`learn status\` | Shows how far you are |`;

function lessonLine({ title, summary, path, state }: ManifestLesson): string {
  const name = escapeInline(title.replaceAll("`", ""));
  if (state === "ready") return `- [${name}](${path}/README.md): ${inertLine(summary)}`;
  return `- ${name} (${state === "failed" ? "could not be written" : "not written yet"})`;
}

export function courseReadme(manifest: Manifest, { plan, problems }: ApprovedPlan, versions: Versions): string {
  const packages = Object.entries(plan.toolchain?.packages ?? {}).map(([name, version]) => `\`${name}\` ${version}`);
  const blocks = [`# ${inertLine(plan.title)}`, inertLine(plan.summary)];
  if (problems.length > 0) {
    blocks.push(
      [
        "> **The plan did not pass every check.**",
        ">",
        ...problems.map(({ detail }) => `> - ${inertLine(detail)}`),
      ].join("\n"),
    );
  }
  if (!plan.toolchain)
    blocks.push("No runtime can check this subject, so you check its exercises yourself, against a checklist.");
  blocks.push(...versionNotes(manifest.subject, versions));
  blocks.push(...(plan.toolchain ? serversOf(plan.toolchain) : []).flatMap(({ note }) => note ?? []));
  if (packages.length > 0) blocks.push(`The exercises use ${packages.join(", ")}.`);
  if (plan.project) blocks.push(`You build this in \`project/\`, a milestone in each unit: ${inertLine(plan.project)}`);
  blocks.push(HOW);
  for (const unit of manifest.units)
    blocks.push(`## ${inertLine(unit.title)}`, unit.lessons.map(lessonLine).join("\n"));
  blocks.push("[SOURCES.md](SOURCES.md) holds the passages that the lessons cite.");
  return `${blocks.join("\n\n")}\n`;
}
