import type { InterviewReply, Lesson, PlanReply } from "@coursewright/contracts";
import type { StandInRequest } from "../providers/stand-in.ts";
import { TALLY } from "./tally-docs.ts";
import { limitIn, repairInto, tallyLesson, tallyQuiz } from "./tally-lesson.ts";

type Request = Pick<StandInRequest, "step" | "input">;

/** By a pattern of step keys: what to reply in place of the sound reply. The first pattern that matches counts. */
export type Script = Record<string, (sound: never, request: Request) => unknown>;

/** A named part of a request's material. */
export function sectionOf({ input }: Request, name: string): string {
  return new RegExp(`<(data-\\w+) name="${name}">\\n([^]*?)\\n</\\1>`).exec(input)?.[2] ?? "";
}

/** A part that holds a JSON value on each line. */
export function sectionsOf<Item>(request: Request, name: string): Item[] {
  const text = sectionOf(request, name);
  return text === "" || text === "(none)" ? [] : text.split("\n").map((line) => JSON.parse(line));
}

type Objective = { id: string; statement: string };

const counterIn = (text: string): string | undefined => TALLY.counters.find((counter) => text.includes(counter));

function interview(request: Request): InterviewReply {
  const hours = /(\d+) hours/.exec(request.input)?.[1];
  const asked = ["startingPoint", "goal", "time", "team"] as const;
  return {
    subject: "Tally",
    startingPoint: null,
    goal: "count things",
    minutes: hours ? Number(hours) * 60 : null,
    sitting: null,
    team: null,
    version: null,
    certification: null,
    questions: asked.map((id) => ({ id, text: `Tell me about your ${id}.` })),
  };
}

function outline(request: Request): unknown {
  const counters = TALLY.counters.slice(0, Number(sectionOf(request, "number of lessons")));
  return {
    tasks: [{ statement: "Count things", fromLearner: true }],
    areas: [...Map.groupBy(counters, (_, index) => index % 8).values()].map((each) => ({
      title: "Counters",
      objectives: each.map((counter) => ({ statement: `Respect the ${counter} limit`, queries: [counter], task: 0 })),
    })),
  };
}

function area(request: Request): unknown {
  const passages = sectionOf(request, "passages").split(/^=== /m);
  const claims = sectionsOf<Objective>(request, "objectives").flatMap(({ id, statement }) => {
    const counter = counterIn(statement);
    return passages.flatMap((passage) => {
      const limit = new RegExp(`with ${counter} ends at (\\d+)`).exec(passage)?.[1];
      return limit
        ? { objective: id, text: `The ${counter} counter stops at ${limit}.`, passages: [passage.split(" ")[0]] }
        : [];
    });
  });
  return { claims, lookups: [] };
}

function plan(request: Request): PlanReply {
  const objectives = sectionsOf<Objective>(request, "objectives");
  const count = Math.min(objectives.length, Number(sectionOf(request, "number of lessons")));
  const lessons = [...Map.groupBy(objectives, (_, index) => index % count).values()].map((own, index) => ({
    kind: index === count - 1 ? ("capstone" as const) : ("lesson" as const),
    title: `The ${counterIn(own[0]?.statement ?? "")} counter`,
    summary: "Count without passing the limit.",
    objectives: own.map(({ id }) => id),
    teaches: own.map(({ statement }) => statement),
    assumes: [],
    exercise: "A counter with a limit.",
    runtime: null,
  }));
  return {
    title: "Counting with Tally",
    summary: "Count things.",
    project: null,
    runtime: "typescript",
    packages: [],
    tools: [],
    units: [{ title: "Counters", lessons }],
  };
}

function lesson(request: Request): Lesson {
  const { objectives } = JSON.parse(sectionOf(request, "this lesson"));
  return tallyLesson({ objectives, claims: sectionsOf(request, "claims") });
}

function quiz(request: Request): unknown {
  const [objective] = sectionsOf<Objective>(request, "objectives");
  const count = (what: string): number => Number(sectionOf(request, `number of ${what}`));
  return tallyQuiz(
    objective?.id ?? "",
    limitIn(sectionsOf(request, "claims")),
    count("sets"),
    count("typed questions"),
  );
}

function addition(request: Request): unknown {
  const counter = counterIn(sectionOf(request, "topic"));
  const objectives = [{ statement: `Respect the ${counter} limit`, queries: [counter] }];
  const planned = {
    title: `The ${counter} counter`,
    summary: "Count on.",
    teaches: [counter],
    exercise: "A counter.",
    after: "u1-l1",
  };
  return { lesson: counter ? { ...planned, objectives } : null };
}

function solve(request: Request): unknown {
  const limit = /stop at (\d+)/.exec(sectionOf(request, "steps"))?.[1];
  const content = `export const add = (count: number, more: number) => (count + more > ${limit} ? ${limit} : count + more);
export const isFull = (count: number) => !(count < ${limit});
`;
  return { files: [{ path: "counter.ts", content }] };
}

function support(request: Request): unknown {
  return {
    verdicts: sectionsOf<{ id: string }>(request, "claims").map(({ id }) => ({
      claim: id,
      supported: true,
      reason: null,
    })),
  };
}

const SOUND: [RegExp, (request: Request) => unknown][] = [
  [/^intake\//, interview],
  [/\/skills\//, () => ({ names: [] })],
  [/\/added-\d+\/outline$/, addition],
  [/\/outline$/, outline],
  [/\/turn-\d$/, area],
  [/\/gap$/, () => ({ objectives: [] })],
  [/\/support-\d+$/, support],
  [/\/coverage$/, () => ({ gaps: [] })],
  [/\/(review|verdict)$/, () => ({ findings: [] })],
  [/\/solver$/, solve],
  [/\/shortcutter$/, () => ({ shortcuts: [] })],
  [/\/triage$/, () => ({ needs: "repair", topic: "" })],
  [/\/quiz-\d+$/, quiz],
  [/\/mend$/, (request) => repairInto(lesson(request))],
  [/^plan\//, plan],
  [/^lesson\//, lesson],
];

/** Scripted replies that build a course on the Tally docs. They are for tests, and are no model's work. */
export function scriptedModel(script: Script = {}): (request: Request) => unknown {
  return (request) => {
    const step = request.step.replace(/\/again-\d+$/, "");
    const sound = SOUND.find(([pattern]) => pattern.test(step))?.[1](request);
    const other = Object.entries(script).find(([pattern]) => new RegExp(pattern).test(request.step))?.[1];
    const reply = other ? other(sound as never, request) : sound;
    if (reply === undefined) throw new Error(`The script has no reply to ${request.step}.`);
    return reply;
  };
}
