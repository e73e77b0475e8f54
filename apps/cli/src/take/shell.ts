import { finished } from "node:stream/promises";
import { oneLine } from "@coursewright/contracts";
import type { TerminalSize } from "@coursewright/isolation";
import { EXIT, type Exit } from "../exit.ts";
import { LEARN, say, sayLines, styled, warn } from "../terminal/print.ts";
import { withoutCommands } from "../terminal/without-commands.ts";
import { openLessonShell } from "./lesson-shell.ts";
import { locateExercise, showChanges } from "./locate.ts";
import { pageOf } from "./step-page.ts";

/** Undoes what an editor that was cut off may have left on: its own screen, the mouse, bracketed paste and a hidden cursor. */
const RESTORE = "\u001b7\u001b[?1049l\u001b8\u001b[?1000l\u001b[?1006l\u001b[?2004l\u001b[?25h\u001b[0m";

function size(): TerminalSize {
  return { rows: process.stdout.rows || 24, columns: process.stdout.columns || 80 };
}

export async function shell(named: string | undefined): Promise<Exit> {
  const { stdin, stdout } = process;
  const place = await locateExercise(named);
  const { course, lesson, number } = place;
  showChanges(place);
  const opened = await openLessonShell(course, lesson.id, size());
  const page = await pageOf(place);
  sayLines(page.step ? page.lines : [[styled("bold", `Lesson ${number}: ${oneLine(lesson.title)}`)]]);
  for (const line of opened.greeting) say(styled("dim", line));

  const shown = opened.output.pipe(withoutCommands());
  shown.pipe(stdout, { end: false });
  if (stdin.isTTY) stdin.setRawMode(true);
  // Commands may come from a pipe too, and a pager would take them for its keys.
  else opened.write(Buffer.from("export PAGER=cat\n"));
  stdin.on("data", opened.write).on("end", () => opened.write(Buffer.from("\nexit\n")));
  stdout.on("resize", () => opened.resize(size()));
  for (const signal of ["SIGHUP", "SIGTERM"]) process.once(signal, opened.close);
  const reason = await opened.ended;
  await finished(shown);
  if (stdin.isTTY) stdin.setRawMode(false);
  stdin.destroy();
  if (stdout.isTTY) stdout.write(RESTORE);
  if (reason) warn(styled("yellow", `\n${reason}`));
  say(`${LEARN} shell${place.arg} opens it again, and ${LEARN} next shows where you are.`);
  return reason ? EXIT.failed : EXIT.done;
}
