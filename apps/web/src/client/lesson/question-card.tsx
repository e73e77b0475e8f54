import type { Mark, QuestionView, QuizAnswers } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { z } from "zod";
import { Markdown } from "../markdown/markdown.tsx";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";

/** The options that are chosen, or what is typed. */
export const Given = z.union([z.array(z.int()), z.string()]);
export type Given = z.infer<typeof Given>;

export function isAnswered({ choose }: QuestionView, given: Given | undefined): boolean {
  return typeof given === "string" ? given.trim() !== "" : given?.length === choose;
}

export function answerOf({ id, shown }: QuestionView, given: Given | undefined): QuizAnswers["answers"][number] {
  return { question: id, shown, ...(typeof given === "string" ? { text: given } : { choice: given ?? [] }) };
}

interface Props {
  label: string;
  question: QuestionView;
  given: Given | undefined;
  onGive(given: Given): void;
  /** Known once it is answered. */
  mark: Mark | undefined;
}

export function QuestionCard({ label, question, given, onGive, mark }: Props): VNode {
  const id = useId();
  const { stem, options, choose } = question;
  const choice = Array.isArray(given) ? given : [];
  function toggle(option: number): void {
    if (choose === 1) onGive([option]);
    else onGive(choice.includes(option) ? choice.filter((each) => each !== option) : [...choice, option]);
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
        {choose === 0 && (
          <label>
            Your answer
            <input
              class="typed"
              required
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              maxLength={500}
              disabled={mark !== undefined}
              value={typeof given === "string" ? given : ""}
              onInput={({ currentTarget }) => onGive(currentTarget.value)}
            />
          </label>
        )}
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
          {!mark.correct && mark.typed !== null && (
            <>
              {" "}
              It is <code>{mark.typed}</code>
            </>
          )}
          <Markdown text={mark.explanation} />
        </Notice>
      )}
    </fieldset>
  );
}
