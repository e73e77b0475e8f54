import { countOf, fewerLessons, formatUsd, LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { inPageWords } from "../shell/page-words.ts";
import { ActionError, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { LessonRows } from "./lesson-rows.tsx";
import type { OpenCourse } from "./use-course.ts";

export function ChangeOutline({ label, onChange }: { label: string; onChange(change: string): unknown }): VNode {
  return (
    <form class="row end" onSubmit={submitted(({ change = "" }) => onChange(change))}>
      <label class="grow">
        {label}
        <input name="change" required maxLength={LIMITS.answerChars} autocomplete="off" />
      </label>
      <button type="submit">Change it</button>
    </form>
  );
}

export function OutlineDecision({ course }: { course: OpenCourse }): VNode {
  const { outline, reading, engine } = course.view;
  const forecast = engine === "replay" ? null : course.view.forecast;
  const shortfall = forecast?.shortfall;
  const packages = Object.entries(outline?.packages ?? {}).map((each) => each.join(" "));
  const action = useAction();
  const decide = (decision: object, capUsd?: number): Promise<boolean> =>
    action.run(async () => {
      if (capUsd) await course.steer("resume", { capUsd });
      await course.steer("plan", decision);
    });
  return (
    <section class="stack">
      <h2>Does this outline suit you?</h2>
      <LessonRows course={course} />
      {outline?.problems.map((problem) => (
        <Notice key={problem} tone="warn">
          Not put right: {problem}
        </Notice>
      ))}
      {reading && reading.unread.length > 0 && (
        <Notice tone="warn">
          It was planned from {countOf(reading.pages, "page")}. Not read:
          {reading.unread.map((line) => (
            <div key={line}>{inPageWords(line)}</div>
          ))}
        </Notice>
      )}
      {outline?.project && <Notice tone="info">Your project: {outline.project}</Notice>}
      {outline && <Notice tone="info">{outline.checking}</Notice>}
      {packages.length > 0 && (
        <Notice tone="info">The exercises install these packages, which a model chose: {packages.join(", ")}.</Notice>
      )}
      <div class="card raised stack">
        {shortfall && (
          <>
            <Notice tone="warn">The cap is too low for this outline. {shortfall.otherwise}</Notice>
            <div class="row">
              <button type="button" onClick={() => decide({ accept: true }, shortfall.capUsd)}>
                Raise the cap to {formatUsd(shortfall.capUsd)} and accept
              </button>
              {shortfall.lessons > 0 && (
                <button type="button" onClick={() => decide({ change: fewerLessons(shortfall.lessons) })}>
                  Plan it again with {countOf(shortfall.lessons, "lesson")}
                </button>
              )}
            </div>
          </>
        )}
        <div class="row">
          <button type="button" class="primary" aria-busy={action.busy} onClick={() => decide({ accept: true })}>
            Accept the outline
          </button>
          {forecast && <span class="muted small">The course will cost about {formatUsd(forecast.usd)} in all.</span>}
        </div>
        {engine !== "replay" && (
          <ChangeOutline label="Or say what to change" onChange={(change) => decide({ change })} />
        )}
        <ActionError of={action} />
      </div>
    </section>
  );
}
