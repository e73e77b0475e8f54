import type { Command } from "commander";
import { addCommand, runs } from "./add-command.ts";
import type { JsonFlag } from "./flags.ts";

export function addDeadLetters(program: Command): void {
  const letters = addCommand(program, "dead-letters", "list the jobs that the server gave up on");
  runs<JsonFlag>(letters, async (_, flags) => (await import("../manage/dead-letters.ts")).listDeadLetters(flags));
  for (const [move, description] of [
    ["retry", "run them again"],
    ["discard", "take them off the list"],
  ] as const) {
    runs<JsonFlag & { all?: boolean }, string[]>(
      addCommand(letters, `${move} [id...]`, description).option("--all", "every one"),
      async (ids, flags) => (await import("../manage/dead-letters.ts")).moveDeadLetters(move, ids, flags),
    );
  }
}
