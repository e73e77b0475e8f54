import type { ExerciseView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Editor } from "../code/editor.tsx";
import type { Citations } from "../markdown/markdown.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Icon } from "../ui/icon.tsx";
import { ActionError, Loading, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { Clash } from "./clash.tsx";
import { EarlierVersions } from "./earlier-versions.tsx";
import { Onward } from "./onward.tsx";
import type { OpenLesson } from "./open-lesson.ts";
import { RunResults } from "./run-results.tsx";
import { SolutionDialog } from "./solution-dialog.tsx";
import { StepPane } from "./step-pane.tsx";
import { ShellElsewhere, TerminalPane } from "./terminal-pane.tsx";
import type { Runner } from "./use-run.ts";
import type { Work } from "./use-work.ts";

interface Props {
  lesson: OpenLesson;
  exercise: ExerciseView;
  work: Work;
  runner: Runner;
  citations: Citations;
}

/** No file has this name. */
const TERMINAL = "/";

function savingOf({ isSaved, error, clash, arrived }: Work): string {
  if (!isSaved) return error || clash ? "Not saved yet" : "Saving…";
  return arrived ? `${arrived} was changed elsewhere` : "Saved";
}

export function ExercisePart({ lesson, exercise, work, runner, citations }: Props): VNode {
  const [chosen, choose] = useState("");
  const [dialog, setDialog] = useState<"solution" | "reference" | "reset" | "add" | "versions">();
  const [inDialog, removing] = [useAction(), useAction()];
  const { files, clash } = work;
  const file = files?.find(({ path }) => path === chosen) ?? files?.[0];
  const { selfChecked, byHand, attempted, lastRun, steps } = exercise;
  const step = steps.find(({ id }) => id === exercise.step);
  useEffect(() => choose((before) => (before === TERMINAL ? before : (step?.file ?? before))), [step?.id]);
  const hasShell = lesson.course.folder !== null && !selfChecked;
  /** How often the terminal was started. It is started anew after a start over. */
  const [shells, setShells] = useState(Number(byHand));
  const inTerminal = byHand || chosen === TERMINAL;
  const openTerminal = (): void => {
    choose(TERMINAL);
    setShells(shells || 1);
  };
  const isPassed = steps.every(({ passed, kind }) => passed || kind === "predict");
  const hasPassed = isPassed && (!lastRun || lastRun.result.outcome === "passed");
  const close = (): void => setDialog(undefined);
  const run = (): void => void runner.run().then((ran) => ran && selfChecked && setDialog("solution"));
  const startOver = (): unknown =>
    inDialog.run(() =>
      work
        .replace("reset")
        .then(lesson.refresh)
        .then(close)
        .then(() => setShells(inTerminal ? shells + 1 : 0)),
    );
  const add = submitted(({ path = "" }, form) =>
    inDialog.run(async () => {
      await work.add(path);
      choose(path);
      form.reset();
      close();
    }),
  );
  return (
    <div class="exercise">
      <StepPane lesson={lesson} exercise={exercise} citations={citations} hasPassed={hasPassed} />
      <section class="bench" aria-label="Your work">
        <div class="files">
          {files?.map(({ path, editable }) => (
            <button
              key={path}
              type="button"
              aria-pressed={!inTerminal && path === file?.path}
              onClick={() => choose(path)}
            >
              {path} {!editable && <Icon name="lock" label="read-only" />}
            </button>
          ))}
          {hasShell && (
            <button type="button" aria-pressed={inTerminal} onClick={openTerminal}>
              Terminal
            </button>
          )}
          {!selfChecked && !byHand && (
            <button type="button" aria-label="Add a file" onClick={() => setDialog("add")}>
              +
            </button>
          )}
          <span class="saving muted small">
            {inTerminal ? hasShell && "Shift+Tab leaves it" : files && savingOf(work)}
          </span>
        </div>
        {hasShell && shells > 0 && <TerminalPane key={shells} lesson={lesson} hidden={!inTerminal} />}
        {inTerminal ? (
          !hasShell && <ShellElsewhere lesson={lesson} />
        ) : file ? (
          <Editor {...file} onChange={(content) => work.edit(file, content)} onRun={run} />
        ) : (
          <div>{!files && !work.error && <Loading />}</div>
        )}
        <div class="toolbar row">
          {(hasShell || !byHand) && (
            <button
              type="button"
              class={hasPassed || step?.kind === "predict" ? undefined : "primary"}
              aria-busy={runner.running.busy}
              onClick={run}
            >
              <Icon name="play" />{" "}
              {selfChecked ? "Compare with the model answer" : byHand ? "Check my work" : "Run tests"}
            </button>
          )}
          {!selfChecked && (
            <button type="button" class="quiet" disabled={!attempted} onClick={() => setDialog("solution")}>
              {attempted ? "Show the solution" : "Solution: try first"}
            </button>
          )}
          {!byHand && (
            <button type="button" class="quiet" onClick={() => setDialog("versions")}>
              Earlier versions
            </button>
          )}
          <button type="button" class="quiet" onClick={() => setDialog("reset")}>
            Start over
          </button>
          {exercise.isMilestone && !isPassed && (
            <button type="button" class="quiet" onClick={() => setDialog("reference")}>
              Take the reference
            </button>
          )}
          {file?.added && !inTerminal && (
            <button type="button" class="quiet" onClick={() => removing.run(() => work.remove(file.path))}>
              Remove this file
            </button>
          )}
          <span class="grow" />
          {hasPassed && <Onward lesson={lesson} from="exercise" />}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
        <section class="results stack tight" aria-label="Results" aria-live="polite" tabIndex={0}>
          {work.error && <Notice tone="bad">{work.error}</Notice>}
          <ActionError of={runner.running} />
          <ActionError of={removing} />
          {clash ? (
            <Clash work={work} path={clash} />
          ) : (
            <RunResults runner={runner} exercise={exercise} installing={lesson.course.view.installing} />
          )}
        </section>
      </section>
      <SolutionDialog lesson={lesson} work={work} open={dialog === "solution"} onClose={close} />
      <Dialog title="Earlier versions" open={dialog === "versions"} onClose={close}>
        {dialog === "versions" && <EarlierVersions lesson={lesson} work={work} onClose={close} />}
      </Dialog>
      <Dialog title="Add a file" open={dialog === "add"} onClose={close}>
        <form class="row end" onSubmit={add}>
          <label class="grow">
            Its name
            <input name="path" required autofocus autocomplete="off" maxLength={200} />
          </label>
          <button type="submit" class="primary" aria-busy={inDialog.busy}>
            Add it
          </button>
        </form>
        {dialog === "add" && <ActionError of={inDialog} />}
      </Dialog>
      <Dialog title="Take the reference?" open={dialog === "reference"} onClose={close}>
        <p>Your project becomes the reference for this milestone. Earlier versions keeps all that you wrote.</p>
        {dialog === "reference" && <ActionError of={inDialog} />}
        <div class="row">
          <button
            type="button"
            class="primary"
            aria-busy={inDialog.busy}
            onClick={() => inDialog.run(() => work.replace("reference").then(lesson.refresh).then(close))}
          >
            Replace my project
          </button>
        </div>
      </Dialog>
      <Dialog title="Start over?" open={dialog === "reset"} onClose={close}>
        <p>
          {byHand
            ? "The shell is prepared anew, and the exercise is to do again."
            : exercise.isMilestone
              ? "Your project becomes the reference as it was before this milestone. Earlier versions keeps all that you wrote."
              : "Your files go back to the starter, and the exercise is to do again. Earlier versions keeps all that you wrote."}
        </p>
        {dialog === "reset" && <ActionError of={inDialog} />}
        <div class="row">
          <button type="button" class="primary" aria-busy={inDialog.busy} onClick={startOver}>
            {byHand ? "Prepare it again" : "Restore the starter"}
          </button>
        </div>
      </Dialog>
    </div>
  );
}
