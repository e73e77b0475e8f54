import { shorten } from "../shorten.ts";
import { steadyText } from "./steady-text.ts";

/** Something thrown, as the harness reports it. `expected` and `actual` are already printed. */
export interface Failure {
  message: string;
  at?: string;
  assertion?: { operator: string; generated: boolean; expected: string; actual: string };
}

const MAX_VALUE_CHARS = 240;
const MAX_MESSAGE_CHARS = 400;
const EXPECTATIONS: Record<string, string> = {
  strictEqual: "",
  deepStrictEqual: "",
  deepEqual: "",
  "==": "",
  partialDeepStrictEqual: "at least ",
  notStrictEqual: "anything but ",
  notDeepStrictEqual: "anything but ",
  notDeepEqual: "anything but ",
  "!=": "anything but ",
  match: "a match for ",
  doesNotMatch: "no match for ",
};

/** Cuts two long values to the part where they begin to differ. */
function aroundDifference(expected: string, actual: string): string[] {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const start = same > MAX_VALUE_CHARS - 40 && expected !== actual ? same - 60 : 0;
  return [expected, actual].map((value) => shorten((start > 0 ? "…" : "") + value.slice(start), MAX_VALUE_CHARS));
}

/** Built from the assertion's values where it can be, since Node's own wording changes between releases. */
export function failureMessage({ message, at, assertion }: Failure): string {
  const text = steadyText(message).trim();
  const lines: string[] = [];
  if (assertion && Object.hasOwn(EXPECTATIONS, assertion.operator)) {
    const [expected, actual] = aroundDifference(steadyText(assertion.expected), steadyText(assertion.actual));
    // Node appends its own comparison to a test's message.
    const [own = ""] = text.split(/\n\n|\n\+ actual - expected/);
    if (!assertion.generated) lines.push(shorten(own, MAX_MESSAGE_CHARS));
    const wanted = assertion.operator === "==" && expected === "true" ? "a truthy value" : expected;
    lines.push(`Expected: ${EXPECTATIONS[assertion.operator]}${wanted}`, `Actual: ${actual}`);
  } else {
    lines.push(shorten(text, MAX_MESSAGE_CHARS));
  }
  return [...lines, ...(at ? [`At ${shorten(at, 220)}`] : [])].join("\n");
}
