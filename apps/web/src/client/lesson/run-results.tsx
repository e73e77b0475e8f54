import { countOf, type ExerciseView, type RunReport } from "@coursewright/contracts";
import type { VNode } from "preact";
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

/** One failure leads, in full. The rest are a line each, and folded away. */
export function RunResults({ runner, exercise }: { runner: Runner; exercise: ExerciseView }): VNode {
  const { lastRun, selfChecked } = exercise;
  if (runner.running.busy && !selfChecked) {
    return (
      <div class="row spread">
        <Loading what="Running in the sandbox" />
        <button type="button" onClick={runner.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (!lastRun) {
    return (
      <p class="muted small">
        <kbd>Ctrl</kbd> or <kbd>⌘</kbd> with <kbd>Enter</kbd> {selfChecked ? "compares" : "runs the tests"}.{" "}
        <kbd>Esc</kbd>, then <kbd>Tab</kbd>, leaves the editor.
      </p>
    );
  }
  const { result, verdict, failures, printed, untyped } = lastRun;
  const [first, ...others] = [
    ...result.diagnostics.map((diagnostic) => (
      <li key={diagnostic} class="fail">
        <Icon name="alert" label="error" />
        <samp>{diagnostic}</samp>
      </li>
    )),
    ...failures.map((failure, index) => (
      <Failure key={failure.tests[0]} failure={failure} inFull={index + result.diagnostics.length === 0} />
    )),
  ];
  return (
    <>
      <strong class={result.outcome === "passed" ? "pass" : "fail"}>{verdict}</strong>
      {untyped.length > 0 && (
        <p class="small">
          But <code>any</code> turns checking off at {untyped.join(", ")}. It can be done without.
        </p>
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
