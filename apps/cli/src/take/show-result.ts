import { isStepId, oneLine, type RunReport, stepNumber } from "@coursewright/contracts";
import type { Checked } from "@coursewright/learning";
import { type Piece, say, sayLines, styled } from "../terminal/print.ts";
import { labelled } from "../terminal/show-markdown.ts";
import { clip, hang, screenWidth, widthOf, wrap } from "../terminal/wrap.ts";
import type { Place } from "./locate.ts";

const LINE_CHARS = 120;
const LEAST_REASON_CHARS = 16;
const GAPS_NAMED = 2;
const DIAGNOSTICS_SHOWN = 3;
const FAILURES_SHOWN = 3;
const PRINTED_SHOWN = 12;
const CROSS = styled("red", "✗ ");

/** One line for each failure. The first, or with `verbose` each, also has all that its test said. */
export function showResult({ lesson, number }: Place, checked: Checked, verbose = false): void {
  const { result, printed, verdict, failures, notRun, untyped, step, passedSteps, mistake, aboutTests } = checked;
  const { outcome, diagnostics } = result;
  const part = isStepId(step) && passedSteps.length < 2 ? `, step ${stepNumber(step)}` : "";
  say(styled("bold", `Lesson ${number}${part}: ${oneLine(lesson.title)}`));
  if (printed) {
    const lines = printed.split("\n");
    const shown = verbose ? lines : lines.slice(0, PRINTED_SHOWN);
    say("It printed:");
    for (const line of shown) say(styled("dim", `  ${line}`));
    if (shown.length < lines.length) say("  and more, which --verbose shows");
  }
  if (notRun.length > 0) say(oneLine(`Not run, since only the lesson's own tests count: ${notRun.join(", ")}`));
  if (outcome === "passed") {
    say(styled("green", verdict));
    if (untyped.length > 0)
      say(oneLine(`But \`any\` turns checking off at ${untyped.join(", ")}. It can be done without.`));
    return;
  }
  const early = diagnostics.filter((text) => !aboutTests.includes(text));
  showDiagnostics(early, { leads: true, verbose });
  for (const [index, failure] of (verbose || !isStepId(step)
    ? failures
    : failures.slice(0, FAILURES_SHOWN)
  ).entries()) {
    const isInFull = verbose || (index === 0 && early.length === 0);
    say(...failureLine(failure, !isInFull));
    const details = [...(verbose && failure.tests.length > 1 ? failure.tests : []), failure.message].join("\n").trim();
    if (isInFull && details) sayLines(hang("    ", wrap([styled("dim", details)], screenWidth() - 4)));
  }
  showDiagnostics(aboutTests, { leads: early.length + failures.length === 0, verbose });
  if (mistake) sayLines(labelled(styled("yellow", "A likely cause: "), mistake));
  say(verdict);
}

function showDiagnostics(diagnostics: string[], { leads, verbose }: { leads: boolean; verbose: boolean }): void {
  const shown = verbose ? diagnostics : diagnostics.slice(0, leads ? DIAGNOSTICS_SHOWN : 1);
  for (const [index, text] of shown.entries()) {
    if (verbose || (leads && index === 0)) sayLines(hang(CROSS, wrap([text], screenWidth() - 2)));
    else say(CROSS, clip(oneLine(text), lineChars() - 2));
  }
  if (shown.length < diagnostics.length) say(`  and ${diagnostics.length - shown.length} more, which --verbose shows`);
}

function lineChars(): number {
  return Math.min(screenWidth(), LINE_CHARS);
}

function failureLine({ gaps, tests, reason: why }: RunReport["failures"][number], withReason: boolean): Piece[] {
  const named = gaps.length > GAPS_NAMED ? [...gaps.slice(0, GAPS_NAMED), "…"] : gaps;
  const tag = named.length > 0 ? `${clip(oneLine(`[${named.join(", ")}]`), lineChars() / 2)} ` : "";
  const room = lineChars() - 2 - widthOf(tag);
  const more = tests.length > 1 ? ` (and ${tests.length - 1} alike)` : "";
  const what = clip(oneLine(tests[0] ?? ""), room - more.length) + more;
  const left = room - widthOf(what);
  const reason = withReason && why && left >= LEAST_REASON_CHARS ? [styled("dim", clip(`: ${why}`, left))] : [];
  return [CROSS, styled("yellow", tag), what, ...reason];
}
