import { type Cast, isJudge, type Prices, type Role, THINKING, toUsd } from "@coursewright/contracts";
import type { Rates } from "./prices.ts";
import { costOf, ratesFor, worstCase } from "./rates-for.ts";

/** Research and planning may take this much of a cap. */
export const GROUNDWORK_SHARE = 0.35;
/** A forecast is rough, so it may fill only this much of a cap. */
const FORECAST_SHARE = 0.9;

interface Work {
  role: Role;
  calls: number;
  input: number;
  /** Without thinking. */
  output: number;
}

/** Tokens a call, from the demo's recording. Repairs count among the calls. */
const LESSON: Work[] = [
  { role: "teacher", calls: 5.5, input: 8500, output: 1750 },
  { role: "reviewer", calls: 3, input: 8600, output: 60 },
  { role: "solver", calls: 2.8, input: 1900, output: 600 },
  { role: "shortcutter", calls: 3, input: 5000, output: 600 },
];

function planning(lessons: number): Work[] {
  return [
    { role: "curriculum", calls: 1.3, input: 6000, output: 300 + lessons * 200 },
    { role: "reviewer", calls: 1, input: 6000, output: 300 },
  ];
}

function research(lessons: number): Work[] {
  const areas = Math.min(8, Math.max(1, lessons));
  return [
    { role: "intake", calls: 1, input: 600, output: 200 },
    { role: "researcher", calls: 1 + areas * 1.5, input: 6500, output: 700 },
    { role: "reviewer", calls: 1 + areas, input: 6000, output: 250 },
  ];
}

export interface Expected {
  calls: number;
  micros: number;
}

export interface Pricing {
  cast: Cast;
  review: boolean;
  cheaper: boolean;
  at: Date;
}

function ratesOf(role: Role, input: number, { cast, cheaper, at }: Pricing): Rates | undefined {
  const choice = cast[role];
  return ratesFor(choice, (cheaper && choice.cheaper) || choice.model, at, input);
}

function priced(work: Work[], pricing: Pricing): Expected {
  const total = { calls: 0, micros: 0 };
  for (const { role, calls, input, output } of work.filter((each) => pricing.review || !isJudge(each.role))) {
    const rates = ratesOf(role, input, pricing);
    const usage = { input, output: output + THINKING[role].usual, cacheRead: 0, cacheWrite: 0 };
    total.calls += calls;
    total.micros += rates ? Math.ceil(calls * costOf(usage, rates)) : 0;
  }
  return total;
}

export function expectedLesson(pricing: Pricing): Expected {
  return priced(LESSON, pricing);
}

export function expectedPrices(pricing: Pricing): Prices {
  const usdOf = (work: Work[]): number => toUsd(priced(work, pricing).micros);
  return {
    add: usdOf([...research(1).slice(1), ...LESSON]),
    practice: usdOf(LESSON),
    feedback: usdOf([{ role: "teacher", calls: 1, input: 6000, output: 500 }]),
  };
}

export function expectedPlan(lessons: number, pricing: Pricing): Expected {
  return priced(planning(lessons), pricing);
}

/** The interview, the research and the plan. */
export function expectedGroundwork(lessons: number, pricing: Pricing): Expected {
  return priced([...research(lessons), ...planning(lessons)], pricing);
}

function holdOf(role: Role, bytes: number, outputLimit: number, pricing: Pricing): number {
  const rates = ratesOf(role, bytes, pricing);
  return rates ? worstCase(bytes, outputLimit + THINKING[role].room, rates) : 0;
}

/** The cap for a course that will cost this much in all. Its last call may be a repair, whose hold has to fit too. */
export function capForCourse(micros: number, pricing: Pricing): number {
  return Math.max(micros / FORECAST_SHARE, micros + holdOf("teacher", 70_000, 24_000, pricing));
}

/** The cap whose share pays for this much groundwork, and has room for the hold of the plan, which comes last. */
export function capForGroundwork(micros: number, lessons: number, pricing: Pricing): number {
  return (micros + holdOf("curriculum", 30_000, 6000 + lessons * 500, pricing)) / GROUNDWORK_SHARE;
}
