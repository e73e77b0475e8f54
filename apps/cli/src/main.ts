import { runProgram } from "./program/run-program.ts";

// A reader such as `head` may close the pipe. The command still does its work.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

await runProgram();

// A request to a slow server that a command gave up on must not keep it from ending.
process.stdout.write("", () => process.stderr.write("", () => setTimeout(() => process.exit(), 100).unref()));
