import { isJudge, LIMITS, type ReplyTo, type RequestOf, toMicros, toUsd } from "@coursewright/contracts";
import type { Platform } from "@coursewright/platform";
import { cheaperWriter } from "./economise.ts";
import {
  capForCourse,
  capForGroundwork,
  expectedGroundwork,
  expectedLesson,
  expectedPlan,
  expectedPrices,
  type Pricing,
} from "./expected-cost.ts";
import { openLessons } from "./lesson-outlook.ts";
import { ratesFor, unknownPrice } from "./rates-for.ts";
import { courseSpending } from "./spending.ts";

export async function forecast(
  { db }: Platform,
  { cast, lessons, review, capUsd, course }: RequestOf<"meter.forecast">,
): Promise<ReplyTo<"meter.forecast">> {
  const at = new Date();
  const unpriced = Object.entries(cast).find(
    ([role, choice]) => (review || !isJudge(role)) && !ratesFor(choice, choice.model, at, 0),
  );
  if (unpriced) return { refused: unknownPrice(unpriced[1], cast) };

  const usual: Pricing = { cast, review, cheaper: false, at };
  const cheaper: Pricing = { ...usual, cheaper: true };
  const spending = course ? await courseSpending(db, course.id) : undefined;
  const spent = spending?.groundwork.spent ?? 0;
  const groundwork = (count: number): number =>
    course?.planned
      ? spent
      : Math.max(spent + expectedPlan(count, usual).micros, expectedGroundwork(count, usual).micros);
  const capFor = (micros: number, count: number, pricing: Pricing): number =>
    Math.max(capForCourse(micros, pricing), course?.planned ? 0 : capForGroundwork(groundwork(count), count, usual));
  async function total(pricing: Pricing): Promise<number> {
    if (!course || !spending?.lessons.size) return groundwork(lessons) + lessons * expectedLesson(pricing).micros;
    const open = await openLessons(db, course.id, spending, pricing);
    return open.reduce((sum, { needs }) => sum + needs, spending.spent);
  }

  const [micros, cheaperMicros] = [await total(usual), await total(cheaper)];
  const cap = toMicros(capUsd);
  const needed = capFor(micros, lessons, usual);
  function lessonsThatFit(): number {
    for (let count = lessons - 1; count > 0; count--) {
      const planAgain = course?.planned ? expectedPlan(count, usual).micros : 0;
      if (capFor(groundwork(count) + planAgain + count * expectedLesson(usual).micros, count, usual) <= cap)
        return count;
    }
    return 0;
  }
  function otherwise(): string {
    if (cast.teacher.cheaper === null) return "The build will pause when the cap is reached.";
    const finishes = capFor(cheaperMicros, lessons, cheaper) <= cap;
    return `${cheaperWriter(cast, review)}${finishes ? "" : " The build may still pause at the cap."}`;
  }

  const groundworkCalls = spending && course?.planned ? spending.calls : expectedGroundwork(lessons, usual).calls;
  return {
    calls: Math.round(groundworkCalls + lessons * expectedLesson(usual).calls),
    usd: toUsd(micros),
    prices: expectedPrices(usual),
    cheaperUsd: cast.teacher.cheaper === null ? null : toUsd(cheaperMicros),
    shortfall:
      needed <= cap
        ? null
        : {
            lessons: lessonsThatFit(),
            capUsd: Math.min(LIMITS.capUsd, Math.ceil(toUsd(needed) * 10) / 10),
            otherwise: otherwise(),
          },
  };
}
