import { oneLine } from "@coursewright/contracts";

const COMPARISON = /^(?:([\s\S]*)\n)?Expected: ([\s\S]*)\nActual: ([\s\S]*)$/;
const SHORT_VALUE_CHARS = 24;

/** A test's message as one line, with what tells most at its start: long values begin where they differ. */
export function shortReason(message: string): string {
  const text = message.replace(/\nAt .*$/, "");
  const [, own = "", ...values] = COMPARISON.exec(text) ?? [];
  const [expected, actual] = values.map(oneLine);
  if (expected === undefined || actual === undefined) return oneLine(text);
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const isLong = Math.max(expected.length, actual.length) > SHORT_VALUE_CHARS;
  const start = isLong ? actual.lastIndexOf(", ", same) + 1 : 0;
  const shown = (value: string): string => (start > 0 ? `…${value.slice(start) || " no more"}` : value);
  return oneLine(`${own && `${own}: `}got ${shown(actual)}, expected ${shown(expected)}`);
}
