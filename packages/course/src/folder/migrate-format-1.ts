import { join } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import { hasExercise, isSelfChecked, type LessonText, versionsOf } from "@coursewright/learning";
import { z } from "zod";
import { spansOf } from "../markdown/nodes.ts";
import { stepOf } from "../render/step-of.ts";
import { FORMAT_VERSION, jsonText, Manifest, ManifestLesson, ManifestUnit, PATHS } from "./format.ts";
import { guardInstalls } from "./guard-installs.ts";
import { readJson, readText } from "./read-json.ts";
import { damaged, readAnswers } from "./read-lesson.ts";
import { replaceFile } from "./replace-file.ts";

const OldLesson = ManifestLesson.omit({ versions: true });
type OldLesson = z.infer<typeof OldLesson>;
const OldManifest = Manifest.extend({
  formatVersion: z.int(),
  units: z.array(ManifestUnit.extend({ lessons: z.array(OldLesson) })),
});

/** Format 1 has a lesson's text only in its README, and this is the one place that reads it back. */
function partsOf(readme: string, entry: OldLesson): { reading: string; task: string; sources: string } {
  const root = spansOf(readme)[0]?.node;
  const nodes = root?.type === "root" ? root.children : [];
  const blocks = nodes.map(({ position }) => readme.slice(position?.start.offset, position?.end.offset));
  /** A model may use the same heading, but ours comes after. */
  const cutFrom = (heading: RegExp): string[] => {
    const start = blocks.findLastIndex((block) => heading.test(block));
    return start < 0 ? [] : blocks.splice(start).slice(1);
  };
  const sources = entry.facts.length > 0 ? cutFrom(/^## Sources$/) : [];
  if (entry.questions > 0) cutFrom(/^## Quiz$/);
  const task = (hasExercise(entry) ? cutFrom(/^## (Exercise|Project|Capstone)$/) : [])
    .filter((block) => !block.startsWith("Run `learn check` "))
    .map((block) => block.replace(/^(Each gap is marked `TODO`) in the `exercise` folder/, "$1"));
  return { reading: blocks.slice(1).join("\n\n"), task: task.join("\n\n"), sources: sources.join("\n\n") };
}

function checklistIn(task: string): string[] {
  const last = task.split("\n\n").findLast((block) => /^- \[[ xX]\] /.test(block));
  return last?.split("\n").map((line) => line.replace(/^- \[.\] /, "")) ?? ["Your answer does all that the task asks."];
}

async function migrateLesson(root: string, entry: OldLesson): Promise<ManifestLesson> {
  if (entry.state !== "ready") return { ...entry, versions: { steps: [], questions: [] } };
  const folder = join(root, entry.path);
  // A lesson with a damaged file says so when it is opened, and holds up no other.
  const readme = await readText(join(folder, "README.md")).catch(() => undefined);
  const answers = await readAnswers({ ...entry, folder }).catch(() => undefined);
  const { reading, task, sources } = partsOf(readme?.replaceAll("\r\n", "\n") ?? "", entry);
  const checklist = isSelfChecked(entry) ? checklistIn(task) : [];
  const steps = hasExercise(entry) ? [stepOf(task, answers?.key?.gaps.length ?? 1, checklist)] : [];
  const text: LessonText = { id: entry.id, runtime: answers?.key?.runtime ?? null, reading, steps, sources };
  if (readme !== undefined) await replaceFile(join(folder, PATHS.lesson), jsonText(text));
  for (const part of [PATHS.exercise, PATHS.starter]) await guardInstalls(join(folder, part));
  const unknown = { objective: "", stem: "", options: [], right: [], explanation: "" };
  const quiz = Array.from({ length: entry.questions }, (_, index) => ({ ...unknown, id: `q${index + 1}` }));
  return {
    ...entry,
    versions: versionsOf({ ...text, key: null, starter: [], solution: [], stepKeys: [], quiz, ...answers }),
  };
}

/** The manifest goes last, so one that is cut short starts again. The log and the learner's code are not touched. */
export async function migrateFormat1(root: string): Promise<void> {
  const old = await readJson(join(root, PATHS.manifest), OldManifest).catch(damaged);
  try {
    const units: Manifest["units"] = [];
    for (const unit of old.units) {
      units.push({ ...unit, lessons: await Promise.all(unit.lessons.map((entry) => migrateLesson(root, entry))) });
    }
    await replaceFile(join(root, PATHS.manifest), jsonText({ ...old, formatVersion: FORMAT_VERSION, units }));
  } catch (error) {
    throw new UsageError(
      `${root} is from an earlier Coursewright, and must be updated once. Copy it to where you can write. (${messageOf(error)})`,
    );
  }
}
