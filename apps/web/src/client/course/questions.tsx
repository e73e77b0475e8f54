import { LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { z } from "zod";
import { ActionError } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import type { OpenCourse } from "./use-course.ts";

const Typed = z.record(z.string(), z.string());

export function Questions({ course }: { course: OpenCourse }): VNode {
  const action = useAction();
  const [typed, setTyped] = useRemembered(`answers ${course.view.id}`, Typed);
  const answer = submitted((answers) =>
    action.run(() => course.steer("answers", { answers }).then(() => setTyped(undefined))),
  );
  return (
    <form class="card raised stack" onSubmit={answer}>
      <h2>First, about you</h2>
      <p class="muted">Your answers shape the course. Leave any of them empty.</p>
      {course.view.questions.map(({ id, text }) => (
        <label key={id}>
          {text}
          <input
            name={id}
            maxLength={LIMITS.answerChars}
            autocomplete="off"
            value={typed?.[id] ?? ""}
            onInput={({ currentTarget }) => setTyped({ ...typed, [id]: currentTarget.value })}
          />
        </label>
      ))}
      <ActionError of={action} />
      <div class="row">
        <button type="submit" class="primary" aria-busy={action.busy}>
          Start the research
        </button>
      </div>
    </form>
  );
}
