import type { Command } from "commander";
import type { BatchFlags } from "../batch/batch.ts";
import { addCommand, runs } from "./add-command.ts";
import { path, whole, withBudgetFlags, withCourseFlags } from "./flags.ts";

export function addBatch(program: Command): void {
  const command = addCommand(program, "batch", "build a course for each row of a file").argument(
    "<file>",
    "CSV with a request column, JSON Lines, or a list with one request a line",
    path,
  );
  withBudgetFlags(withCourseFlags(command))
    .option("--no-review", "skip the model's review; every code check still runs")
    .option("--out <dir>", "where the courses and results go (default: ~/courses/<file's name>)", path)
    .option("--concurrency <n>", "how many courses are built at once", whole(1, 32), 4)
    .option("--dry-run", "check the rows and show the cost, with no model call")
    .option("-y, --yes", "accept the worst-case cost");
  runs<BatchFlags, string>(command, async (file, flags) => {
    // The default of the program's own --no-review outranks this command's flag.
    const review = flags.review !== false && command.opts().review !== false;
    return (await import("../batch/batch.ts")).batch(file, { ...flags, review });
  });
}
