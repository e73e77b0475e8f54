import { existsSync } from "node:fs";
import { join } from "node:path";
import { type SourceFile, Toolchain } from "@coursewright/contracts";
import { ExerciseKey, PATHS, readText, readTree } from "@coursewright/course/folder";
import { type ExerciseFolder, findToolchain, runtimeOf } from "@coursewright/exercises/audit";
import { LessonText } from "@coursewright/learning";
import type { Use } from "@coursewright/runtimes";

const LEFT_BY_TOOLS =
  /^target\/|(^|\/)(__pycache__|venv)\/|(^|\/)(package-lock\.json|yarn\.lock|pnpm-lock\.yaml)$|\.(pyc|class|jar|png|jpe?g|gif|zip)$/;

export interface FoundExercise extends ExerciseFolder {
  /** Undefined if no file is named as a test. */
  toolchain: Toolchain | undefined;
  /** Libraries that may have no version in the toolchain yet. */
  uses: Use[];
  hints: string[];
  task: string;
}

async function treeIfAny(folder: string): Promise<SourceFile[]> {
  const files = existsSync(folder) ? await readTree(folder, (path) => !LEFT_BY_TOOLS.test(path)) : [];
  return files.map(({ path, content }) => ({
    path: path.replace(/\.spec(?=\.m?[jt]sx?$)/, ".test"),
    content: content.replaceAll("\r\n", "\n"),
  }));
}

async function textIfAny(path: string): Promise<string> {
  return existsSync(path) ? readText(path) : "";
}

/** Other people's folders may use these names for files of another shape, so none is required to parse. */
async function jsonIfAny(path: string): Promise<unknown> {
  const text = await textIfAny(path);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Of one of our lessons, its text. Another author's exercise has only its README. */
async function pageIn(folder: string): Promise<string> {
  const text = LessonText.safeParse(await jsonIfAny(join(folder, PATHS.lesson))).data;
  // A step may show the answer to an earlier one, so the build checked each for itself.
  return text
    ? [text.reading, ...text.steps.slice(0, 1).map((step) => step.text)].join("\n\n")
    : textIfAny(join(folder, "README.md"));
}

export function holdsExercise(folder: string): boolean {
  return [PATHS.exercise, PATHS.solution].every((path) => existsSync(join(folder, path)));
}

/** Prefers the pristine starter, since `exercise/` may hold a learner's work. */
export async function readExercise(folder: string): Promise<FoundExercise> {
  const pristine = await treeIfAny(join(folder, PATHS.starter));
  const working = runtimeOf(pristine) ? [] : await treeIfAny(join(folder, PATHS.exercise));
  const starter = [...new Map([...working, ...pristine].map((file) => [file.path, file])).values()];
  const answers = await treeIfAny(join(folder, PATHS.solution));
  const key = await jsonIfAny(join(folder, PATHS.exerciseKey));
  const recorded = ExerciseKey.safeParse(key).data?.gaps ?? [];
  const found = findToolchain([
    ...starter.filter(({ path }) => !answers.some((file) => file.path === path)),
    ...answers,
  ]);
  const named = Toolchain.safeParse(key).data;
  const isOwn = named && recorded.length > 0;
  const keyed = named?.runtime === found?.toolchain.runtime && named?.packages;
  return {
    starter,
    answers,
    recorded,
    kept: ExerciseKey.safeParse(key).data?.kept ?? [],
    toolchain: isOwn ? named : found && { ...found.toolchain, packages: { ...found.toolchain.packages, ...keyed } },
    uses: isOwn ? [] : (found?.uses ?? []),
    hints: stringsIn(await jsonIfAny(join(folder, PATHS.hints))),
    task: [
      await pageIn(folder),
      ...starter.filter(({ path }) => /\.md$/i.test(path)).map(({ content }) => content),
    ].join("\n\n"),
  };
}
