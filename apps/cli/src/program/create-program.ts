import { Command } from "commander";
import { RELEASE } from "../release.ts";
import { runs } from "./add-command.ts";
import { addAudit } from "./audit-command.ts";
import { addBackup } from "./backup-commands.ts";
import { addBatch } from "./batch-command.ts";
import { addBuilding } from "./building-commands.ts";
import { explainCommands } from "./explain-commands.ts";
import { type BuildFlags, path, withBudgetFlags, withCourseFlags, withFollowFlags } from "./flags.ts";
import { addLab } from "./lab-command.ts";
import { addLearning } from "./learning-commands.ts";
import { addOperating } from "./operating-commands.ts";
import { requestFrom } from "./request-from.ts";
import { addStudy } from "./study-commands.ts";
import { addTeam } from "./team-commands.ts";

const EXAMPLES = `
Examples:
  learn demo
  learn "I want to learn Fastify so I can build a JSON API" --docs ./docs --lessons 6
  learn next
  learn check --watch

Exit codes: 0 done, 1 failed, 2 usage or settings, 3 paused.`;

/** Each command's code loads only when it runs, which keeps the learner's commands quick. */
export function createProgram(): Command {
  const program = new Command("learn")
    .description("Builds a learn-by-doing course from official docs. With no request, lists your courses.")
    .version(RELEASE, "-V, --version", "print the version")
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .enablePositionalOptions()
    .helpCommand(true)
    .addHelpText("after", EXAMPLES);
  addBuild(program);
  addLearning(program.commandsGroup("Take a course:"));
  addStudy(program);
  addLab(program);
  addBuilding(program.commandsGroup("Build one:"));
  addBatch(program);
  addTeam(program.commandsGroup("With a team:"));
  addOperating(program.commandsGroup("Run and inspect:"));
  addBackup(program);
  addAudit(program);
  explainCommands(program);
  return program;
}

function addBuild(program: Command): void {
  withCourseFlags(program)
    .argument("[request...]", "what you want to learn, in quotes")
    .option("--out <dir>", "where the course goes (default: ~/courses/<subject>)", path);
  withFollowFlags(withBudgetFlags(program))
    .option("--fresh", "build anew in another folder, though this request was built before")
    .option("--dry-run", "read the docs and estimate the cost, with no model call")
    .option("--no-review", "skip the model's review; every code check still runs")
    .option("--record <dir>", "keep the model's replies there; with --engine replay, answer from them", path)
    .option("--json", "print the result as JSON");
  runs<BuildFlags, string[]>(program, async (words, flags) => {
    const givenFlags = Object.keys(flags).filter(
      (name) => name !== "json" && program.getOptionValueSource(name) === "cli",
    );
    if (words.length === 0 && givenFlags.length === 0) return (await import("../manage/list.ts")).list(flags);
    const request = await requestFrom(words, ["help", ...program.commands.map((command) => command.name())]);
    return (await import("../build/build.ts")).build(request, flags);
  });
}
