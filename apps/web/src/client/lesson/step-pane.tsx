import { type ExerciseView, Prediction, stepNumber } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Citations, Markdown } from "../markdown/markdown.tsx";
import { post } from "../shell/gateway.ts";
import { Feedback } from "../study/feedback.tsx";
import { HaveWritten } from "../study/have-written.tsx";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ActionError, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { Hints } from "./hints.tsx";
import { isInSteps, type OpenLesson, wholeIdOf } from "./open-lesson.ts";

interface Props {
  lesson: OpenLesson;
  exercise: ExerciseView;
  citations: Citations;
  hasPassed: boolean;
}

/** The step that the learner is on, beside their work. Any other can be looked at. */
export function StepPane({ lesson, exercise, citations, hasPassed }: Props): VNode {
  const { steps, step: current, isStuck, byHand } = exercise;
  const [looked, look] = useState<string>();
  const [judged, setJudged] = useState<Prediction>();
  const pane = useRef<HTMLElement>(null);
  const action = useAction();
  useEffect(() => {
    look(undefined);
    pane.current?.scrollTo(0, 0);
  }, [current]);
  const step = steps.find(({ id }) => id === (looked ?? current));
  const isCurrent = step?.id === current;
  const isWhole = wholeIdOf(lesson) === lesson.id;
  const predict = submitted(({ text }) =>
    action.run(() => post(`${lesson.path}/prediction`, { text }, Prediction).finally(lesson.refresh).then(setJudged)),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section ref={pane} class="task stack" aria-label="The task" tabIndex={0}>
      {step && isInSteps(lesson) && (
        <>
          <div class="row steps">
            {steps.map(({ id, passed }) => (
              <button
                key={id}
                type="button"
                class={passed ? "mark done" : "mark"}
                aria-label={`Step ${stepNumber(id)}${passed ? ", passed" : ""}`}
                aria-pressed={id === step.id}
                onClick={() => look(id)}
              >
                {passed ? <Icon name="check" /> : stepNumber(id)}
              </button>
            ))}
            <span class="muted small">{step.minutes} min</span>
          </div>
          {judged?.passed && stepNumber(judged.step) + 1 === stepNumber(current) && !step.passed && (
            <Notice tone="good">Right. Step {stepNumber(judged.step)} is passed.</Notice>
          )}
          <h2>
            <InlineCode text={step.title} />
          </h2>
        </>
      )}
      <Markdown text={step?.text ?? ""} citations={citations} />
      {isCurrent && step.kind === "predict" && !step.passed && (
        <>
          <form class="row end" onSubmit={predict}>
            <label class="grow">
              What it prints
              <input
                name="text"
                class="typed"
                required
                autocomplete="off"
                autocapitalize="off"
                spellcheck={false}
                maxLength={500}
              />
            </label>
            <button type="submit" class="primary" aria-busy={action.busy}>
              Check my prediction
            </button>
          </form>
          <ActionError of={action} />
          {judged?.step === current && !judged.passed && (
            <Notice tone="warn">
              <Markdown text={judged.mistake ?? "That is not what it prints."} />
            </Notice>
          )}
        </>
      )}
      {isCurrent && <Hints lesson={lesson} exercise={exercise} />}
      <div class="row">
        {isWhole && isStuck && lesson.course.builtHere && (
          <HaveWritten course={lesson.course} wish={{ practise: lesson.id }}>
            Practise this first
          </HaveWritten>
        )}
        {isWhole && hasPassed && !byHand && <Feedback lesson={lesson} />}
      </div>
    </section>
  );
}
