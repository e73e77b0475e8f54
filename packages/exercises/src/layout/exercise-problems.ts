import type { Exercise, Toolchain } from "@coursewright/contracts";
import type { Runtime } from "@coursewright/runtimes";
import { pathProblems, RUNTIMES, runtimeFor, suppliesFile, supportFiles } from "@coursewright/runtimes";
import { findGaps, mentionsMarker } from "./find-gaps.ts";
import { solutionFiles, starterFiles } from "./variant-files.ts";

const SLUG = /^[a-z0-9]+(-[a-z0-9]+)*$/;

/** The most that a `SourceFile` holds. */
const MAX_FILE_CHARS = 40_000;

function* fileProblems({ files, tests }: Exercise, toolchain: Toolchain): Generator<string> {
  const runtime = runtimeFor(toolchain.runtime);
  const paths = [...files, ...tests].map((file) => file.path);
  const support = supportFiles(toolchain).map((file) => file.path);
  yield* pathProblems([...paths.filter((path) => !suppliesFile(toolchain, path)), ...support]);
  for (const path of paths) {
    if (suppliesFile(toolchain, path)) yield `"${path}" is supplied by the runtime. Remove it.`;
  }
  for (const { path } of files.filter((file) => !runtime.learnersTests?.test(file.path))) {
    // An audit tells a folder's runtime by these names, so each is reserved in every runtime.
    if (RUNTIMES.some(({ isTestFile }) => isTestFile(path)))
      yield `"${path}" is named as a test. Move it from files to tests, or rename it.`;
  }
  for (const { path, content } of tests) {
    if (!runtime.isTestFile(path)) yield `The test "${path}" must be named ${runtime.testNames}. Helpers go in files.`;
    if (mentionsMarker(content)) yield `The test "${path}" has a gap marker. Mark gaps only in files.`;
  }
}

function squeezed(code: string): string {
  return code.replace(/\s+/g, " ").trim();
}

function* gapProblems({ files, gaps }: Exercise): Generator<string> {
  const marked: { name: string; path: string; solution: string }[] = [];
  for (const file of files) {
    const found = findGaps(file);
    yield* found.problems;
    for (const { name, start, end } of found.gaps) {
      marked.push({ name, path: file.path, solution: squeezed(found.lines.slice(start + 1, end).join("\n")) });
    }
  }
  for (const { name, path } of marked) {
    if (!gaps.some((gap) => gap.name === name)) {
      yield `${path} marks a gap "${name}" that no step has. Name it after its step, or remove its markers.`;
    }
  }
  for (const { name, stub, instruction } of gaps) {
    const [place, ...others] = marked.filter((gap) => gap.name === name);
    if (!SLUG.test(name)) yield `The gap name "${name}" must be lower-case words joined by hyphens, as in add-route.`;
    if (gaps.filter((gap) => gap.name === name).length > 1) yield `Gap "${name}" is listed more than once. Keep one.`;
    if (mentionsMarker(`${stub}\n${instruction}`))
      yield `Gap "${name}" has a marker in its stub or instruction. Remove it.`;
    if (!place) {
      yield `Gap "${name}" is not marked in any file. Put its solution between comment lines <gap ${name}> and </gap>.`;
    } else if (others.length > 0) {
      yield `Gap "${name}" is marked more than once. Give each place a gap of its own.`;
    } else if (place.solution === "") {
      yield `Gap "${name}" is empty. Put the solution's code between its markers.`;
    } else if (place.solution === squeezed(stub)) {
      yield `The stub of gap "${name}" is the same as its solution. Leave the learner something to write.`;
    }
  }
}

function byHandProblems({ files }: Exercise, { byHand }: Runtime): string[] {
  if (!files.some(({ path }) => path === byHand?.answerFile)) return [];
  return files
    .filter((file) => file.path !== byHand?.answerFile && findGaps(file).gaps.length > 0)
    .map(
      ({ path }) => `"${path}" has a gap. In an exercise that is done by hand, only ${byHand?.answerFile} has gaps.`,
    );
}

/** Why the exercise cannot be laid out, in words that its writer can act on. Empty when it can. */
export function exerciseProblems(exercise: Exercise, toolchain: Toolchain): string[] {
  const runtime = runtimeFor(toolchain.runtime);
  const problems = new Set([
    ...fileProblems(exercise, toolchain),
    ...gapProblems(exercise),
    ...byHandProblems(exercise, runtime),
  ]);
  if (problems.size > 0) return [...problems];
  const tooLong = starterFiles(exercise, toolchain)
    .filter((file) => file.content.length > MAX_FILE_CHARS)
    .map((file) => `With its gaps open, "${file.path}" is over ${MAX_FILE_CHARS} characters. Shorten it.`);
  const written = solutionFiles(exercise, toolchain).filter(({ path }) => !suppliesFile(toolchain, path));
  return [...tooLong, ...(runtime.problems?.(written, toolchain) ?? [])];
}
