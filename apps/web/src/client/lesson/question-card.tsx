import type { Mark, QuestionView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { Markdown } from "../markdown/markdown.tsx";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";

interface Props {
  label: string;
  question: QuestionView;
  choice: number[];
  onChoose(choice: number[]): void;
  /** Known once it is answered. */
  mark: Mark | undefined;
}

export function QuestionCard({ label, question, choice, onChoose, mark }: Props): VNode {
  const id = useId();
  const { stem, options, choose } = question;
  function toggle(option: number): void {
    if (choose === 1) onChoose([option]);
    else onChoose(choice.includes(option) ? choice.filter((each) => each !== option) : [...choice, option]);
  }
  return (
    <fieldset class="card question stack" aria-labelledby={id}>
      <div id={id} class="stack tight">
        <span class="eyebrow">
          {label}
          {choose > 1 && ` · Choose ${choose}`}
        </span>
        <Markdown text={stem} />
      </div>
      <div class="stack tight">
        {options.map((text, option) => {
          const isChosen = choice.includes(option);
          const verdict = mark?.right.includes(option) ? "right" : mark && isChosen ? "wrong" : "";
          return (
            <label key={text} class={`option ${verdict}`}>
              <input
                {...(choose === 1 ? { type: "radio", required: true } : { type: "checkbox" })}
                name={id}
                checked={isChosen}
                disabled={mark !== undefined}
                onChange={() => toggle(option)}
              />
              <Markdown inline text={text} />
              {verdict && <Icon name={verdict === "right" ? "check" : "cross"} label={`${verdict} answer`} />}
            </label>
          );
        })}
      </div>
      {mark && (
        <Notice tone={mark.correct ? "good" : "warn"}>
          <strong>{mark.correct ? "Right." : "Not quite."}</strong>
          <Markdown text={mark.explanation} />
        </Notice>
      )}
    </fieldset>
  );
}
