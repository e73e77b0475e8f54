import { countOf, type ExerciseView, type RunReport } from "@coursewright/contracts";
import type { VNode } from "preact";
import { Markdown } from "../markdown/markdown.tsx";
import { Icon } from "../ui/icon.tsx";
import { Loading } from "../ui/states.tsx";
import type { Runner } from "./use-run.ts";

function Failure({ failure, inFull }: { failure: RunReport["failures"][number]; inFull: boolean }): VNode {
  const { gaps, tests, message, reason } = failure;
  return (
    <li class="fail">
      <Icon name="cross" label="failed" />
      <div>
        {tests[0]}
        {tests.length > 1 && <span class="muted"> (and {tests.length - 1} alike)</span>}
        {gaps.map((gap) => (
          <span key={gap} class="badge warn">
            {gap}
          </span>
        ))}
        {message && <samp>{inFull ? message : reason}</samp>}
      </div>
    </li>
  );
}

function diagnosticOf(text: string): VNode {
  return (
    <li key={text} class="fail">
      <Icon name="alert" label="error" />
      <samp>{text}</samp>
    </li>
  );
}

/** One failure leads, in full. The rest are a line each, and folded away. */
export function RunResults({
  runner,
  exercise,
  installing,
}: {
  runner: Runner;
  exercise: ExerciseView;
  installing: string | null;
}): VNode | null {
  const { lastRun, selfChecked } = exercise;
  if (runner.running.busy && !selfChecked) {
    return (
      <div class="row spread">
        <Loading what={installing ?? "Running in the sandbox"} />
        <button type="button" onClick={runner.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (!lastRun) {
    if (exercise.byHand) return null;
    return (
      <p class="muted small">
        <kbd>Ctrl</kbd> or <kbd>⌘</kbd> with <kbd>Enter</kbd> {selfChecked ? "compares" : "runs the tests"}.{" "}
        <kbd>Esc</kbd>, then <kbd>Tab</kbd>, leaves the editor.
      </p>
    );
  }
  const { result, verdict, failures, printed, untyped, mistake, aboutTests } = lastRun;
  const early = result.diagnostics.filter((text) => !aboutTests.includes(text));
  const [first, ...others] = [
    ...early.map(diagnosticOf),
    ...failures.map((failure, index) => (
      <Failure key={failure.tests[0]} failure={failure} inFull={index + early.length === 0} />
    )),
    ...aboutTests.map(diagnosticOf),
  ];
  return (
    <>
      <strong class={result.outcome === "passed" ? "pass" : "fail"}>{verdict}</strong>
      {untyped.length > 0 && (
        <p class="small">
          But <code>any</code> turns checking off at {untyped.join(", ")}. It can be done without.
        </p>
      )}
      {mistake && (
        <div class="hint">
          <strong>A likely cause</strong>
          <Markdown text={mistake} />
        </div>
      )}
      {first && <ul class="tests">{first}</ul>}
      {others.length > 0 && (
        <details>
          <summary>{countOf(others.length, "more failure")}</summary>
          <ul class="tests">{others}</ul>
        </details>
      )}
      {printed && (
        <div class="printed">
          <span class="eyebrow">It printed</span>
          <samp>{printed}</samp>
        </div>
      )}
    </>
  );
}
