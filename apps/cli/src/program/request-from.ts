import { UsageError } from "@coursewright/contracts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";

const WORDS_SHOWN = 60;

/** True when one insertion, deletion, change or swap of neighbours turns one word into the other. */
function oneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const swapped = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return swapped || x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1);
}

/**
 * The request in words that name no command. One argument with a space in it is a request. Anything else may be a
 * command that was guessed or mistyped, so it needs a yes in a terminal, which no flag and no pipe can give.
 */
export async function requestFrom(words: string[], commands: string[]): Promise<string> {
  const request = words.join(" ").trim();
  if (request === "" || (words.length === 1 && /\s/.test(request))) return request;

  const first = (words[0] ?? "").slice(0, WORDS_SHOWN).toWellFormed();
  const near = commands.find((command) => oneSlipApart(first.toLowerCase(), command));
  const unknown = `There is no command ${first}. ${near ? `Did you mean learn ${near}?` : "learn --help lists them."}`;
  if (!hasTerminal()) {
    throw new UsageError(
      `${unknown} To build a course, give the request as one argument with a space in it: learn "I want to learn …"`,
    );
  }
  warn(unknown);
  if (await confirm(`Build a course on "${request}", which may cost money?`)) return request;
  throw new UsageError("Nothing was built, and nothing was spent.");
}
