import { plainText, Solution } from "@coursewright/contracts";
import type { VNode } from "preact";
import { z } from "zod";
import { CodeBlock } from "../code/code-block.tsx";
import { DiffView } from "../code/diff-view.tsx";
import { Markdown } from "../markdown/markdown.tsx";
import { post } from "../shell/gateway.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ActionError, Loading, Notice } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import { useLoad } from "../ui/use-load.ts";
import { isInSteps, type OpenLesson } from "./open-lesson.ts";
import type { Work } from "./use-work.ts";

interface Props {
  lesson: OpenLesson;
  work: Work;
  open: boolean;
  onClose(): void;
}

export function SolutionDialog(props: Props): VNode {
  const title = props.lesson.exercise?.selfChecked
    ? "The model answer"
    : props.lesson.exercise?.byHand || isInSteps(props.lesson)
      ? "One way to do it"
      : "From your work to the solution";
  return (
    <Dialog title={title} open={props.open} onClose={props.onClose}>
      {props.open && <Answer {...props} />}
    </Dialog>
  );
}

function Answer({ lesson, work, onClose }: Props): VNode {
  const { value, error } = useLoad(() => post(`${lesson.path}/solution`, { step: true }, Solution), []);
  const action = useAction();
  if (!value) return error ? <Notice tone="bad">{error}</Notice> : <Loading />;
  const isPrediction = lesson.exercise?.steps.some(
    ({ id, kind }) => id === lesson.exercise?.step && kind === "predict",
  );
  const one = isPrediction ? value.files[0] : value.gap;
  if (one) {
    return (
      <>
        <CodeBlock code={one.content} language={isPrediction ? "" : (one.path.split(".").at(-1) ?? "")} />
        <div class="row">
          <CopyButton text={one.content} what="the answer" />
        </div>
      </>
    );
  }
  if (!lesson.exercise?.selfChecked) {
    return (
      <>
        {value.files.map(({ path, content }) => (
          <div key={path} class="stack tight">
            <div class="row spread">
              <h3>{path}</h3>
              <CopyButton text={content} what={path} />
            </div>
            <DiffView yours={work.files?.find((file) => file.path === path)?.content ?? ""} other={content} />
          </div>
        ))}
      </>
    );
  }
  const judge = (passed: boolean): Promise<boolean> =>
    action.run(() => post(`${lesson.path}/self-check`, { passed }, z.unknown()).then(lesson.refresh).then(onClose));
  return (
    <>
      <Markdown text={plainText(value.files.map(({ content }) => content).join("\n\n"))} />
      <ActionError of={action} />
      <div class="row">
        <button type="button" class="primary" onClick={() => judge(true)}>
          Mine meets the checklist
        </button>
        <button type="button" onClick={() => judge(false)}>
          Not yet
        </button>
      </div>
    </>
  );
}
