import { countOf, type Today, type TodayItem } from "@coursewright/contracts";
import type { VNode } from "preact";
import { hrefOf } from "../shell/route.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";

const CHOICES = [5, 10, 20, 45];
const STRENGTHS = ["solid", "shaky", "new"] as const;

interface Row {
  href: string;
  icon: IconName;
  what: string;
  minutes: number;
}

function rowsOf(course: string, items: TodayItem[]): Row[] {
  const { review = [], others = [] } = Object.groupBy(items, ({ kind }) => (kind === "review" ? kind : "others"));
  const rows = others.map(
    ({ kind, lesson, drill, number, step, title, minutes }): Row => ({
      href: hrefOf(course, drill ?? lesson, kind === "quiz" ? "quiz" : "exercise"),
      icon: kind === "quiz" ? "list" : drill ? "repeat" : "code",
      what: `Lesson ${number}, ${step ? `step ${step}` : "quiz"}${drill ? " again" : ""}: ${title}`,
      minutes,
    }),
  );
  const what = `Review ${countOf(review.length, "question")}`;
  return review.length > 0
    ? [{ href: hrefOf(course, "review"), icon: "repeat", what, minutes: review.length }, ...rows]
    : rows;
}

function Objectives({ id, objectives }: Today["courses"][number]): VNode {
  const counts = STRENGTHS.map((each) => `${objectives.filter(({ strength }) => strength === each).length} ${each}`);
  return (
    <details class="objectives">
      <summary>
        {objectives.map((objective) => (
          <span key={objective.id} class={`strength ${objective.strength}`} />
        ))}
        <span class="muted small">{counts.join(", ")}</span>
      </summary>
      <ul>
        {objectives.map(({ statement, strength, lesson }) => (
          <li key={statement}>
            <span class={`strength ${strength}`} />
            <a class="grow" href={hrefOf(id, lesson)}>
              <InlineCode text={statement} />
            </a>
            <span class="muted small">{strength}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function TodayPlan({ today, onMinutes }: { today: Today; onMinutes(minutes: number): void }): VNode {
  const { minutes, items, next, courses } = today;
  return (
    <section class="stack">
      <div class="row spread">
        <h2>Today</h2>
        <div class="row minutes">
          {CHOICES.map((choice) => (
            <button key={choice} type="button" aria-pressed={choice === minutes} onClick={() => onMinutes(choice)}>
              {choice} min
            </button>
          ))}
        </div>
      </div>
      {items.length === 0 && (
        <p class="muted">
          {next ? `The next thing takes ${next.minutes} minutes.` : "Nothing is due, and no step is left."}
        </p>
      )}
      {courses.map((course, index) => {
        const rows = rowsOf(
          course.id,
          items.filter((item) => item.course === course.id),
        );
        return (
          (rows.length > 0 || index === 0) && (
            <div key={course.id} class="stack tight">
              <h3 class="eyebrow">
                <InlineCode text={course.title} />
              </h3>
              <div class="rows card">
                {rows.map(({ href, icon, what, minutes: length }) => (
                  <a key={what} class="entry" href={href}>
                    <span class="mark">
                      <Icon name={icon} />
                    </span>
                    <span class="grow">
                      <span>
                        <InlineCode text={what} />
                      </span>
                    </span>
                    <span class="muted small">{length} min</span>
                  </a>
                ))}
                {course.objectives.length > 0 && <Objectives {...course} />}
              </div>
            </div>
          )
        );
      })}
    </section>
  );
}
