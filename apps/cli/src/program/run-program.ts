import { messageOf, oneLine, UsageError } from "@coursewright/contracts";
import { CommanderError } from "commander";
import { EXIT } from "../exit.ts";
import { printJsonError } from "../terminal/print.ts";
import { createProgram } from "./create-program.ts";

/** Read from the words themselves, since the error may be that they cannot be parsed. */
function wantsJson(words: string[]): boolean {
  return words.find((word) => word === "--json" || word === "--") === "--json";
}

/** Runs the command line, and turns whatever goes wrong into one line and an exit code. */
export async function runProgram(): Promise<void> {
  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = EXIT.done;
    else {
      const hasShownHelp = error instanceof CommanderError && error.code === "commander.help";
      const message = hasShownHelp ? "Name a subcommand." : oneLine(messageOf(error)).replace(/^error: /, "");
      if (!hasShownHelp) console.error(`learn: ${message}`);
      if (wantsJson(process.argv.slice(2))) printJsonError(message);
      process.exitCode = error instanceof UsageError || error instanceof CommanderError ? EXIT.usage : EXIT.failed;
    }
  }
  // A prompt may have left standard input open.
  if (process.stdin.readableFlowing !== null) process.stdin.destroy();
}
