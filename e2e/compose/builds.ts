import { type Bill, CourseSummary, type CourseView } from "@coursewright/contracts";
import type { CourseFiles } from "@coursewright/course";
import { historyOf, pendingJobs } from "@coursewright/platform";
import { TALLY, tallyDocs } from "@coursewright/testkit";
import { until } from "@coursewright/testkit/platform";
import { expect, onTestFinished } from "vitest";
import type { Gate } from "./gated-provider.ts";
import { IN_JAVASCRIPT } from "./in-javascript.ts";
import type { Server } from "./start-server.ts";

export const LESSONS = 2;
export const WRITING = /^lesson\/.*\/steps$/;
const CAP_USD = 2;

export interface Outcome {
  id: string;
  view: CourseView;
  bill: Bill;
  files: CourseFiles;
  /** The names of its events, sorted. */
  events: string[];
  /** The steps that the provider was asked for, sorted, each as often as it was asked. */
  steps: string[];
}

/** A build that stands still at a gate. */
export interface HeldBuild {
  id: string;
  gate: Gate;
}

/** Orders the same small course each time. One is built at a time, so the provider's calls are all its own. */
export async function submit({ gateway, provider }: Server): Promise<string> {
  provider.calls.length = 0;
  provider.script = IN_JAVASCRIPT;
  const files = Object.entries(tallyDocs()).map(([path, content]) => ({ path, content }));
  const upload = (await (await gateway.send("/uploads", { files })).json()) as { id: string };
  const order = { request: TALLY.request, docs: [upload.id], lessons: LESSONS, capUsd: CAP_USD, skipQuestions: true };
  return CourseSummary.parse(await (await gateway.send("/courses", order)).json()).id;
}

/** Starts a course, and returns once `calls` wait at the gate and every earlier reply is in the journal. */
export async function holdAt(server: Server, step: RegExp, calls = 1): Promise<HeldBuild> {
  const gate = server.provider.closeAt(step);
  onTestFinished(gate.open);
  const id = await submit(server);
  await until(`${calls} calls wait from ${step} on`, () => gate.held.length >= calls);
  await until("every answered call is journaled", async () => {
    const journaled = await server.db.query("SELECT 1 FROM journal WHERE course_id = $1 AND call IS NOT NULL", [id]);
    return journaled.length === new Set(server.provider.calls.map((call) => call.step)).size - new Set(gate.held).size;
  });
  return { id, gate };
}

export function untilPublished({ db }: Server, id: string, event: string, times = 1): Promise<unknown> {
  return until(
    `${event} is published ${times} times`,
    async () => (await historyOf(db, id)).filter(({ name }) => name === event).length >= times,
  );
}

export async function outcomeOf(server: Server, id: string): Promise<Outcome> {
  const { gateway, provider, db } = server;
  await until("the course has no job left", async () => (await pendingJobs(db, id)).length === 0);
  const view = await until("the gateway answers", () => gateway.view(id).catch(() => undefined));
  expect(view).toMatchObject({ status: "ready", reason: null });
  return {
    id,
    view,
    bill: await gateway.bill(id),
    files: await gateway.files(id),
    events: (await historyOf(db, id)).map(({ name }) => name).sort(),
    steps: provider.calls.map(({ step }) => step).sort(),
  };
}

/** The course is the undisturbed one, under its cap, and only steps of `inFlight` were bought again, once each. */
export function expectUnharmed(outcome: Outcome, undisturbed: Outcome, inFlight: string[]): void {
  expect(outcome.files).toEqual(undisturbed.files);
  expect(outcome.events).toEqual(undisturbed.events);
  const again = outcome.steps.filter((step, index) => outcome.steps.indexOf(step) !== index);
  expect([...new Set(outcome.steps)]).toEqual(undisturbed.steps);
  expect(again).toEqual([...new Set(inFlight)].filter((step) => again.includes(step)).sort());

  // The ledger knows of every call that the provider saw, and has nothing left on hold.
  const { bill } = outcome;
  expect(bill.calls).toBeGreaterThanOrEqual(outcome.steps.length);
  expect(bill.calls).toBeLessThanOrEqual(undisturbed.bill.calls + inFlight.length);
  expect(bill.heldUsd).toBe(0);
  expect(bill.usd).toBeGreaterThanOrEqual(undisturbed.bill.usd);
  expect(bill.usd).toBeLessThanOrEqual(CAP_USD);
}
