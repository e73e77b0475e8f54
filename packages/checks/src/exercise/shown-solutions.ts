import type { Finding } from "@coursewright/contracts";
import type { Secret } from "@coursewright/exercises/audit";
import { quotesSolution } from "../lesson/quotes-solution.ts";
import { exerciseFault } from "./run-findings.ts";

/** A statement this short is an idiom, unless it is all that the gap asks for and is given word for word. */
const MIN_TOKENS = 4;

function spelled(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|[^\s;,"'`]/gu) ?? [];
}

function isQuoted(text: string, { code, stub }: Secret): boolean {
  const files = [{ path: "gap", content: `// <gap gap>\n${code}\n// </gap>` }];
  const gaps = [{ name: "gap", instruction: "", stub, wrong: [] }];
  return quotesSolution(text, { files, tests: [], gaps }).length > 0;
}

function isSpelledOut(text: string, { code }: Secret): boolean {
  const tokens = spelled(code);
  return tokens.length >= MIN_TOKENS && ` ${spelled(text).join(" ")} `.includes(` ${tokens.join(" ")} `);
}

/** Finds solutions in texts that the learner sees first. `exact` also looks for those too short to match loosely. */
export function shownSolutions(
  secrets: Secret[],
  places: [what: string, texts: string[]][],
  { exact }: { exact: boolean },
): Finding[] {
  return places.flatMap(([what, texts]) =>
    secrets
      .filter((secret) => texts.some((text) => isQuoted(text, secret) || (exact && isSpelledOut(text, secret))))
      .map(({ name }) =>
        exerciseFault("solution-is-shown", `${what} holds the code of the gap ${name}. Say what must happen, not how.`),
      ),
  );
}
