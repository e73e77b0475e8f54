import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Toolchain, UsageError } from "@coursewright/contracts";
import { type CourseFolder, workPath } from "@coursewright/course/folder";
import { folderStore } from "@coursewright/course/store";
import { clearState, type OnProgress, type Shell, stateFolder, type TerminalSize } from "@coursewright/isolation";
import { entryIn, isDoneByHand, untouched, visitExercise } from "@coursewright/learning";
import { serversOf } from "@coursewright/runtimes";
import { inHome } from "../local/home.ts";
import { learnersSandbox } from "./run-tests.ts";

const MAIN = new URL("../main.ts", import.meta.url);
/** Anything in the sandbox can ask for these, so none spends money, shows an answer or changes the learner's work. */
const IN_SHELL = ["check", "hint", "next", "status"];

function runLearn(
  words: string,
  lessonId: string,
  root: string,
  columns: number,
): Promise<{ text: string; code: number }> {
  const [, word = "", answer] = /^(\S*)(?: +--answer[= ](.+))?/.exec(words) ?? [];
  if (!IN_SHELL.includes(word)) {
    return Promise.resolve({
      text: `In this shell, learn takes ${IN_SHELL.join(", ")}. For the rest, type exit first.\n`,
      code: 2,
    });
  }
  const env = {
    ...{ ...process.env, COLUMNS: String(columns), LEARN_COMMAND: "learn", LEARN_SHELL_OF: lessonId },
    ...(!process.env.NO_COLOR && { FORCE_COLOR: "1" }),
  };
  const args = [fileURLToPath(MAIN), word, ...(word === "check" && answer ? [`--answer=${answer}`] : [])];
  return new Promise((resolve) => {
    const child = execFile(process.execPath, args, { cwd: root, env }, (_, stdout, stderr) =>
      resolve({ text: stderr + stdout, code: child.exitCode ?? 1 }),
    );
    child.stdin?.end();
  });
}

/** A lesson's shell, for a terminal or for the page. `tell` hears what is being installed. */
export async function openLessonShell(
  course: CourseFolder,
  lessonId: string,
  size: TerminalSize,
  tell?: OnProgress,
): Promise<Shell & { greeting: string[] }> {
  const store = folderStore(course);
  const { lesson } = await visitExercise(store, lessonId);
  const entry = entryIn(course.lessons, lessonId);
  if (!lesson.key || !entry) throw new UsageError("No tool runs this exercise, so it has no shell.");
  // This says what to do if the exercise's folder is gone.
  await store.files(lesson);
  const toolchain = Toolchain.parse(lesson.key);
  let { columns } = size;
  const shell = await (await learnersSandbox(tell)).shell({
    ...{ toolchain, size, files: lesson.starter },
    state: stateFolder(inHome(), course.manifest.id, lessonId, untouched(lesson)),
    exercise: isDoneByHand(lesson) ? undefined : join(course.root, workPath(entry)),
    answer: (words) => runLearn(words, lessonId, course.root, columns),
  });
  return {
    ...shell,
    resize(next) {
      columns = next.columns;
      shell.resize(next);
    },
    greeting: [
      "This shell is in the sandbox, and what you do here is kept. nano edits a file.",
      ...serversOf(toolchain).flatMap(({ note }) => note ?? []),
      "learn check judges your work, learn hint helps, and exit leaves.",
    ],
  };
}

/** Returns where the old state is kept, if there was one. */
export async function clearLessonShell(course: CourseFolder, lessonId: string): Promise<string | null> {
  const { lesson } = await visitExercise(folderStore(course), lessonId);
  return clearState(stateFolder(inHome(), course.manifest.id, lessonId, untouched(lesson)));
}
