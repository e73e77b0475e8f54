import { type Cast, isJudge, type Role } from "@coursewright/contracts";
import { costOf, ratesFor } from "./rates-for.ts";

interface Work {
  role: Role;
  calls: number;
  input: number;
  output: number;
}

/** Tokens a call, from the demo's recording. Repairs count among the calls, and output leaves room for thinking. */
const LESSON: Work[] = [
  { role: "teacher", calls: 2.3, input: 9000, output: 5000 },
  { role: "reviewer", calls: 1.3, input: 14_500, output: 1000 },
  { role: "solver", calls: 1.1, input: 6000, output: 1500 },
];

function groundwork(lessons: number): Work[] {
  const areas = Math.min(8, Math.max(1, lessons));
  return [
    { role: "intake", calls: 1, input: 600, output: 500 },
    { role: "researcher", calls: 1 + areas * 1.5, input: 6500, output: 1800 },
    { role: "reviewer", calls: 2 + areas, input: 6000, output: 1000 },
    { role: "curriculum", calls: 1.3, input: 5000, output: 1500 + lessons * 400 },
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

function priced(work: Work[], { cast, review, cheaper, at }: Pricing): Expected {
  const total = { calls: 0, micros: 0 };
  for (const { role, calls, input, output } of work.filter((each) => review || !isJudge(each.role))) {
    const choice = cast[role];
    const rates = ratesFor(choice, (cheaper && choice.cheaper) || choice.model, at, input);
    total.calls += calls;
    total.micros += rates ? Math.ceil(calls * costOf({ input, output, cacheRead: 0, cacheWrite: 0 }, rates)) : 0;
  }
  return total;
}

export function expectedLesson(pricing: Pricing): Expected {
  return priced(LESSON, pricing);
}

/** The interview, the research and the plan. */
export function expectedGroundwork(lessons: number, pricing: Pricing): Expected {
  return priced(groundwork(lessons), pricing);
}
