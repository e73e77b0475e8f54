import { type ExerciseRun, type Finding, isStepId, type RunResult, type WrongAnswerRun } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";

const EVIDENCE_CHARS = 2500;

/** For each kind of gross wrong answer: the check's name, and what mends the tests. */
const REMEDIES: Record<string, [check: string, remedy: string]> = {
  teacher: ["wrong-answer-passes", "Add a test that it fails. If it is in fact right, give another wrong answer."],
  constant: ["constant-passes", "Test it with several inputs that have different results, and compare exact values."],
  any: ["any-passes", "Add a test that misuses the type on a line under `// @ts-expect-error`."],
  comment: ["test-reads-source", "Test what the code does, and never read its text."],
  "no-resources": ["no-resources-passes", "Assert on the attributes of each resource itself."],
  "swapped-attribute": [
    "swapped-attribute-passes",
    "Give the two attributes different mock values, and assert that the right one is used.",
  ],
  "command-not-run": ["command-can-be-skipped", "Check the effect that this command has."],
};
const ANY_OTHER: [string, string] = ["wrong-answer-passes", "Add a test that tells this from the solution."];

/** A fault in a step's gap is that step's. */
export function exerciseFault(check: string, detail: string, gap: string | null = null): Finding {
  return blocking("lesson", check, gap && isStepId(gap) ? gap : "exercise", detail);
}

function evidence({ outcome, diagnostics, tests }: RunResult): string {
  const failures = tests.filter(({ passed }) => !passed).map(({ name, message }) => `${name}: ${message}`);
  return [`(${outcome})`, ...diagnostics, ...failures].join("\n").slice(0, EVIDENCE_CHARS);
}

/** Code that does not parse, or that hangs, fails whatever the tests say, and so proves nothing about them. */
function failsForNoReason({ outcome }: RunResult): boolean {
  return outcome === "syntax-error" || outcome === "limit";
}

function stepFindings({ steps, before }: ExerciseRun): Finding[] {
  const findings = steps
    .filter(({ result }) => result.outcome !== "passed")
    .map(({ gap, result }) => {
      const detail = `With ${gap} solved and the later gaps open, its tests and the earlier ones must pass, and the stubs compile ${evidence(result)}`;
      return exerciseFault("step-cannot-pass", detail, gap);
    });
  if (!before || before.outcome === "failed") return findings;
  const detail = `The project as it stood must still compile and load under the new tests, and fail them. Use only its entry point as it was ${evidence(before)}`;
  return [...findings, exerciseFault("milestone-does-not-fit", detail)];
}

function gapFindings({ starter, gaps }: ExerciseRun): Finding[] {
  const findings = gaps.flatMap(({ gap, result }) => {
    if (result.outcome === "passed") {
      const detail = `Every test passes with the gap ${gap} left as its stub. Add a test that needs it, or remove the gap.`;
      return exerciseFault("gap-can-be-skipped", detail, gap);
    }
    return failsForNoReason(result)
      ? exerciseFault(
          "stub-is-broken",
          `With the stub of ${gap} in place, the tests cannot run ${evidence(result)}`,
          gap,
        )
      : [];
  });
  return findings.length === 0 && failsForNoReason(starter)
    ? [exerciseFault("stub-is-broken", `The starter's tests cannot run ${evidence(starter)}`)]
    : findings;
}

function wrongAnswerFindings({ gap, kind, change, gross, result }: WrongAnswerRun): Finding[] {
  const answer = `wrong answer${gap === null ? "" : ` for the gap ${gap}`} (${change.replace(/\.$/, "")})`;
  if (kind === "teacher" && result.outcome === "syntax-error") {
    const detail = `The ${answer} does not parse, so it proves nothing. It must fit in place of the whole gap ${evidence(result)}`;
    return [exerciseFault("wrong-answer-is-broken", detail, gap)];
  }
  if (result.outcome !== "passed") return [];
  const passes = `Every test${gap && isStepId(gap) ? " up to that step's" : ""} passes with a ${answer}.`;
  if (!gross) {
    const detail = `${passes} If the task asks for what this changes, add a test for it.`;
    return [{ ...exerciseFault("mutant-survives", detail, gap), severity: "advice" }];
  }
  const [check, remedy] = REMEDIES[kind] ?? ANY_OTHER;
  return [exerciseFault(check, `${passes} ${remedy}`, gap)];
}

function styleFindings({ restyled }: ExerciseRun): Finding[] {
  if (restyled?.outcome !== "failed") return [];
  const detail = `The solution fails once it is spaced differently and its local variables are renamed. Test what the code does, and never read its text ${evidence(restyled)}`;
  return [exerciseFault("test-reads-source", detail)];
}

/** What the runs of an exercise show to be wrong with it. */
export function runFindings(run: ExerciseRun): Finding[] {
  const { solution, starter, again, wrong } = run;
  if (solution.outcome !== "passed") {
    return [exerciseFault("solution-fails", `The solution does not pass ${evidence(solution)}`)];
  }
  if (again && again.outcome !== "passed") {
    const detail = `The solution passed once and then failed. Let no test depend on the clock, chance or timing ${evidence(again)}`;
    return [exerciseFault("solution-is-flaky", detail)];
  }
  if (starter.outcome === "passed" && run.steps.length === 0) {
    return [exerciseFault("starter-passes", "The starter already passes every test. Test what the gaps must do.")];
  }
  return [...stepFindings(run), ...gapFindings(run), ...styleFindings(run), ...wrong.flatMap(wrongAnswerFindings)];
}
