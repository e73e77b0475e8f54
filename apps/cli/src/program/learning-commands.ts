import type { Command } from "commander";
import type { CheckFlags } from "../take/check.ts";
import { addCommand, runs } from "./add-command.ts";
import { type JsonFlag, whole } from "./flags.ts";

const WHICH_LESSON = "its number, id or folder (default: the one you are on)";

export function addLearning(program: Command): void {
  const lessonCommand = (name: string, description: string): Command =>
    addCommand(program, name, description).argument("[lesson]", WHICH_LESSON);
  type Confirmed = JsonFlag & { yes?: boolean };
  type Answered = JsonFlag & { answers?: string };
  type AboutLesson = JsonFlag & { lesson?: string };
  const answers = [
    "--answers <letters>",
    "answer in the order that would be shown now: a letter, two to choose two, or the typed text, as in a,bd,42",
  ] as const;

  runs<JsonFlag>(lessonCommand("next", "show the step that you are on"), async (lesson, flags) =>
    (await import("../take/next.ts")).next(lesson, flags),
  );
  runs<CheckFlags>(
    lessonCommand("check", "check your step")
      .option("--answer <text>", "your answer, where the step asks for a prediction")
      .option("-w, --watch", "check on every save, and move on when you pass")
      .option("-v, --verbose", "show every failure in full")
      .option("-y, --yes", "confirm the whole checklist of an exercise that has no tests"),
    async (lesson, flags) => (await import("../take/check.ts")).check(lesson, flags),
  );
  runs(
    program
      .command("shell")
      .description("open a shell with the lesson's tools, in the sandbox")
      .argument("[lesson]", WHICH_LESSON),
    async (lesson) => (await import("../take/shell.ts")).shell(lesson),
  );
  runs<JsonFlag>(lessonCommand("hint", "give the next hint"), async (lesson, flags) =>
    (await import("../take/hint.ts")).hint(lesson, flags),
  );
  runs<Confirmed & { take?: boolean }>(
    lessonCommand("solution", "show the step's answer")
      .option("--take", "put a milestone's reference in your project, keeping a copy of yours")
      .option("-y, --yes", "show it though you have not tried"),
    async (lesson, flags) => (await import("../take/solution.ts")).solution(lesson, flags),
  );
  runs<Answered>(lessonCommand("quiz", "ask the lesson's questions").option(...answers), async (lesson, flags) =>
    (await import("../take/quiz.ts")).quiz(lesson, flags),
  );
  runs<Answered>(
    addCommand(program, "review", "bring back the questions and steps that are due").option(...answers),
    async (_, flags) => (await import("../take/review.ts")).review(flags),
  );
  runs<JsonFlag>(
    lessonCommand("reset", "start the exercise over, keeping a copy of your work"),
    async (lesson, flags) => (await import("../take/reset.ts")).reset(lesson, flags),
  );
  runs<JsonFlag & { to?: number }>(
    lessonCommand("restore", "list earlier versions of your exercise, or bring one back").option(
      "--to <n>",
      "the version's number in the list",
      whole(1, 10_000),
    ),
    async (lesson, flags) => (await import("../take/restore.ts")).restore(lesson, flags),
  );
  runs<JsonFlag & { team?: true | string }>(
    addCommand(program, "status", "show how far you are").option(
      "--team [course]",
      "show who is where in a course that you shared, and who is stuck",
    ),
    async (_, { team, ...flags }) =>
      team === undefined
        ? (await import("../take/status.ts")).status(flags)
        : (await import("../team/team-status.ts")).teamStatus(team === true ? undefined : team, flags),
  );
  runs<AboutLesson, string[]>(
    addCommand(program, "ask", "ask the tutor")
      .argument("[question...]", "what you want to know")
      .option("--lesson <lesson>", WHICH_LESSON),
    async (words, flags) => (await import("../take/ask.ts")).ask(words, flags),
  );
  runs<AboutLesson, string[]>(
    addCommand(program, "report", "have a lesson repaired")
      .argument("[complaint...]", "what is wrong or unclear")
      .option("--lesson <lesson>", WHICH_LESSON),
    async (words, flags) => (await import("../take/report.ts")).report(words, flags),
  );
  runs<JsonFlag>(
    addCommand(program, "open", "print a signed-in link to the browser app").argument(
      "[course]",
      "its folder or id (default: the one you are in, or the latest)",
    ),
    async (course, flags) => (await import("../take/open.ts")).open(course, flags),
  );
  runs<Confirmed>(
    addCommand(program, "delete", "delete a course from its server; its folder stays")
      .helpGroup("Build one:")
      .argument("[course]", "its folder or id (default: the one you are in, or the latest)")
      .option("-y, --yes", "do not ask first"),
    async (course, flags) => (await import("../manage/delete.ts")).deleteCourse(course, flags),
  );
}
