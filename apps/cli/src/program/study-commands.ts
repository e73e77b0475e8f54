import { EXAM_QUESTIONS, TODAY_MINUTES } from "@coursewright/contracts";
import type { Command } from "commander";
import { addCommand, runs } from "./add-command.ts";
import { type JsonFlag, path, whole } from "./flags.ts";

type Confirmed = JsonFlag & { yes?: boolean };

const WHICH_LESSON = "its number, id or folder";
const PAYS = ["-y, --yes", "do not ask about the cost"] as const;

export function addStudy(program: Command): void {
  runs<JsonFlag & { minutes?: number }>(
    addCommand(program, "today", "plan the time that you have, across your courses").option(
      "--minutes <n>",
      `how long you have (default: ${TODAY_MINUTES.usual})`,
      whole(1, TODAY_MINUTES.most),
    ),
    async (_, flags) => (await import("../take/today.ts")).today(flags),
  );
  runs<Confirmed & { answers?: string }>(
    addCommand(program, "skip", "test out of a lesson")
      .argument("[lesson]", WHICH_LESSON)
      .option("-y, --yes", "mark it as skipped, with no test")
      .option("--answers <letters>", "as for quiz"),
    async (lesson, flags) => (await import("../take/skip.ts")).skip(lesson, flags),
  );
  runs<JsonFlag & { questions?: number }>(
    addCommand(program, "exam", "take a timed mock exam").option(
      "--questions <n>",
      `at most this many (default: ${EXAM_QUESTIONS.usual})`,
      whole(1, EXAM_QUESTIONS.most),
    ),
    async (_, flags) => (await import("../take/exam.ts")).exam(flags),
  );
  runs<Confirmed & { easier?: boolean; harder?: boolean }>(
    addCommand(program, "practice", "have new steps written on what you got wrong")
      .argument("[lesson]", WHICH_LESSON)
      .option("--easier", "smaller steps")
      .option("--harder", "steps that join ideas")
      .option(...PAYS),
    async (lesson, flags) => (await import("../take/add.ts")).practice(lesson, flags),
  );
  runs<Confirmed, string[]>(
    addCommand(program, "add", "have a lesson on a new topic added")
      .argument("[topic...]", "what it is to teach")
      .option(...PAYS),
    async (words, flags) => (await import("../take/add.ts")).add(words, flags),
  );
  runs<Confirmed>(
    addCommand(program, "feedback", "have a passing answer reviewed")
      .argument("[lesson]", WHICH_LESSON)
      .option(...PAYS),
    async (lesson, flags) => (await import("../take/ask.ts")).feedback(lesson, flags),
  );
  runs<JsonFlag & { out?: string }>(
    addCommand(
      program.command("export").description("write the course's questions for another program"),
      "anki",
      "write a file that Anki imports",
    ).option("--out <file>", "default: anki.txt in the course's folder", path),
    async (_, flags) => (await import("../take/export-anki.ts")).exportAnki(flags),
  );
  runs(
    program
      .command("mcp")
      .description("serve the course to a coding agent")
      .argument("[course]", "its folder (default: the one you are in, or the latest)"),
    async (folder) => (await import("../take/mcp.ts")).mcp(folder),
  );
}
