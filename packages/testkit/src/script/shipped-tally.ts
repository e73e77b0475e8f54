import { type ApprovedLesson, FIRST_ROUND, type Research } from "@coursewright/contracts";
import { type ShippedCourse, shipCourse } from "@coursewright/course";
import { TALLY } from "./tally-docs.ts";
import { tallyLesson } from "./tally-lesson.ts";

const claim = { id: "c1", objective: "o1", text: "The amber counter stops at 110.", passages: ["p000000001"] };

/** The first lesson of the scripted course, as review would approve it. */
export function approvedTally(): ApprovedLesson {
  const lesson = tallyLesson({ objectives: [{ id: "o1" }], claims: [claim] });
  const quiz = lesson.quiz.map((question, index) => ({ ...question, id: `q${index + 1}` }));
  return { ...lesson, quiz, draft: "00000000-0000-4000-8000-000000000000", run: null, problems: [] };
}

/** A course of one lesson, with no build. `versions` are what that lesson has been, oldest first. */
export function shippedTally(id: string, versions = [{ lesson: approvedTally(), at: new Date(0) }]): ShippedCourse {
  const research: Research = {
    ...{ round: FIRST_ROUND, asked: [], version: null, tasks: [], dropped: [], claimsMade: 1, pagesRead: 1 },
    objectives: [{ id: "o1", statement: "Respect the amber limit", task: null }],
    claims: [claim],
    passages: [{ id: "p000000001", source: "amber.md", headings: [], link: "amber.md", text: "It ends at 110." }],
    pagesSkipped: [],
  };
  const lesson = {
    ...{ id: "u1-l1", title: "The amber counter", summary: "Count.", kind: "lesson" as const, runtime: null },
    ...{ objectives: [{ id: "o1", provedBy: "exercise" as const }], teaches: [], assumes: [], exercise: "A counter." },
  };
  const plan = {
    ...{ round: FIRST_ROUND, title: "Counting with Tally", summary: "Count things.", unknownPackages: [], changes: [] },
    toolchain: { runtime: "typescript" as const, packages: {} },
    units: [{ id: "u1", title: "Counters", lessons: [lesson] }],
  };
  const unsaid = { startingPoint: null, goal: null, team: null, version: null, certification: null };
  return shipCourse({
    id,
    brief: { ...unsaid, request: TALLY.request, subject: "Tally", lessons: 1 },
    approved: { plan, problems: [], advice: [] },
    research,
    extraResearch: new Map(),
    lessons: new Map([[lesson.id, versions]]),
    failed: new Set(),
  });
}
