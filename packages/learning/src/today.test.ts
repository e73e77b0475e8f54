import { shippedTally } from "@coursewright/testkit/shipped";
import { expect, test } from "vitest";
import { timelineOf } from "./log.ts";
import { planToday } from "./today.ts";

const [tally] = shippedTally("a").lessons;
const START = Date.UTC(2026, 0, 1, 18);
const DAY = 86_400_000;

function lessonOn(number) {
  const objective = `o${number}`;
  const { steps, questions } = tally.versions;
  return {
    ...{ ...tally, id: `u1-l${number}`, objectives: [{ id: objective, statement: objective }] },
    versions: {
      steps: steps.map((step) => ({ ...step, objectives: [objective] })),
      questions: questions.map((each) => ({ ...each, objective })),
    },
  };
}

/** Does all that each day plans. In the even lessons the learner takes hints, and misses two questions in three. */
function studyForAMonth(minutesOn) {
  const lessons = [1, 2, 3, 4, 5, 6].map(lessonOn);
  const [log, plans] = [[], []];
  for (let day = 0; day < 30; day++) {
    const now = new Date(START + day * DAY);
    const plan = planToday([{ id: "a", title: "", lessons, log: timelineOf(log, now) }], minutesOn(day), {
      now,
      utcOffset: 0,
    });
    plans.push(plan);
    for (const { kind, lesson, number, step, question, drill } of plan.items) {
      const { steps, questions } = lessons[number - 1].versions;
      const fails = number % 2 === 0 && day % 3 !== 0;
      const note = (line) =>
        log.push({ id: `${log.length}`, learner: "", time: now.toISOString(), lesson: drill ?? lesson, ...line });
      const answers = (some, correct) => some.map(({ id, digest }) => ({ question: id, digest, correct }));
      if (kind === "review")
        note({
          kind,
          answers: answers(
            questions.filter(({ id }) => id === question),
            !fails,
          ),
        });
      else if (kind === "quiz") note({ kind, passed: true, answers: answers(questions.slice(0, 3), true) });
      else {
        if (fails) note({ kind: "hint", hint: 1, digest: steps[step - 1].hints[0] });
        note({ kind: "check", passed: true, digest: steps[step - 1].digest });
      }
    }
  }
  return plans;
}

test.each([() => 10, () => 30, (day) => [2, 5, 10, 25][day % 4]])(
  "in a month, weak objectives come back more often, and no day passes its minutes: %#",
  (minutesOn) => {
    const plans = studyForAMonth(minutesOn);
    for (const { items, minutes } of plans)
      expect(items.reduce((sum, item) => sum + item.minutes, 0)).toBeLessThanOrEqual(minutes);
    const back = plans.flatMap(({ items }) => items.filter(({ kind }) => kind === "review" || kind === "redo"));
    const [weak, solid] = [0, 1].map((odd) => back.filter(({ number }) => number % 2 === odd).length);
    expect(solid).toBeGreaterThan(2);
    expect(weak).toBeGreaterThan(2 * solid);

    const seen = (id) =>
      new Set(plans.map(({ courses }) => courses[0].objectives.find((each) => each.id === id).strength));
    expect([seen("o1").has("shaky"), seen("o2")]).toEqual([false, new Set(["new", "shaky", "solid"])]);
  },
);
