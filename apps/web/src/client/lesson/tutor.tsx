import { LIMITS, TutorState } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { z } from "zod";
import { Markdown } from "../markdown/markdown.tsx";
import { PassageCard } from "../markdown/passage-card.tsx";
import { NeedsModel } from "../model/needs-model.tsx";
import { get, outcomeOf, post } from "../shell/gateway.ts";
import { inPageWords } from "../shell/page-words.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Icon } from "../ui/icon.tsx";
import { ActionError, Empty, Loading, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useLoad } from "../ui/use-load.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { type OpenLesson, wholeIdOf } from "./open-lesson.ts";
import type { Work } from "./use-work.ts";

/** Only the ids of the answers are held here: the server has the rest. */
const Conversation = z.array(z.object({ id: z.string(), question: z.string() }));
const KEPT = 30;

export function Tutor({ lesson, work }: { lesson: OpenLesson; work: Work }): VNode {
  const { course } = lesson;
  const [open, setOpen] = useState(false);
  const [question, setQuestion] = useState("");
  const [exchanges = [], setExchanges] = useRemembered(`tutor ${course.view.id} ${lesson.id}`, Conversation);
  const thread = useRef<HTMLDivElement>(null);
  const action = useAction();
  const scrollToEnd = (): void => void thread.current?.lastElementChild?.scrollIntoView();

  async function ask(): Promise<void> {
    await work.saved();
    const { attempt } = await get(`${lesson.path}/attempt`, z.object({ attempt: z.unknown().optional() }));
    const { id } = await post(
      `${course.path}/tutor`,
      { question, lessonId: wholeIdOf(lesson), attempt },
      z.object({ id: z.uuid() }),
    );
    setExchanges([...exchanges, { id, question }].slice(-KEPT));
    setQuestion("");
  }

  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="chat" /> Ask the tutor
      </button>
      <Dialog drawer title="Tutor" open={open} onClose={() => setOpen(false)}>
        <div ref={thread} class="thread stack" role="log">
          {open && course.view.engine === "replay" && <NeedsModel course={course} what="An answer in its own words" />}
          {exchanges.length === 0 && (
            <Empty title="Stuck, or curious?">
              The tutor answers from this course's sources and sees your files and your last run. It won't hand over the
              solution.
            </Empty>
          )}
          {exchanges.map((exchange) => (
            <div key={exchange.id} class="stack tight">
              <p class="asked">{exchange.question}</p>
              {open && <Reply path={`${course.path}/tutor/${exchange.id}`} onShown={scrollToEnd} />}
            </div>
          ))}
        </div>
        <ActionError of={action} />
        <form class="row end" onSubmit={submitted(() => action.run(ask))}>
          <label class="grow">
            Your question
            <input
              required
              autofocus
              autocomplete="off"
              readOnly={action.busy}
              maxLength={LIMITS.answerChars}
              value={question}
              onInput={({ currentTarget }) => setQuestion(currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary" aria-busy={action.busy}>
            Ask
          </button>
        </form>
      </Dialog>
    </>
  );
}

export function Reply({ path, onShown }: { path: string; onShown(): void }): VNode {
  const [cited, setCited] = useState(0);
  const { value: answer, error } = useLoad(() => outcomeOf(path, TutorState), []);
  useEffect(onShown, [answer]);
  if (!answer) return error ? <Notice tone="bad">{error}</Notice> : <Loading what="Looking through the sources" />;
  const { passages } = answer;
  const shown = answer.status === "answered" ? passages.filter((_, index) => index + 1 === cited) : passages;
  return (
    <>
      {answer.status === "answered" ? (
        <Markdown
          text={answer.answer}
          citations={{ count: passages.length, onOpen: (number) => setCited(number === cited ? 0 : number) }}
        />
      ) : (
        <Notice tone="info">
          {inPageWords(answer.reason)} {passages.length > 0 && "These passages match your question best."}
        </Notice>
      )}
      {answer.status === "answered" && !answer.inSources && (
        <Notice tone="warn">The course's sources do not hold this answer.</Notice>
      )}
      {shown.map((passage) => (
        <PassageCard key={passage.id} passage={passage} />
      ))}
    </>
  );
}
