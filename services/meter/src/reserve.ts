import {
  type Course,
  formatUsd,
  type Reservation,
  type Reserve,
  standingOf,
  toMicros,
  toUsd,
} from "@coursewright/contracts";
import {
  commitToCourse,
  historyOf,
  inLane,
  loadCourse,
  lock,
  type Platform,
  type Publish,
  pendingJobs,
  shareOf,
  type Transaction,
} from "@coursewright/platform";
import { economise } from "./economise.ts";
import { GROUNDWORK_SHARE } from "./expected-cost.ts";
import { openLessons } from "./lesson-outlook.ts";
import { budgetReason, type Payer, payerOf } from "./payer.ts";
import { ASK_AGAIN_MS, providerWait } from "./provider-wait.ts";
import { dearestRates, unknownPrice, worstCase } from "./rates-for.ts";
import type { MeterSettings, ProviderLimits } from "./settings.ts";
import { type CourseSpending, courseSpending, daySpending, personSpending, type Spending } from "./spending.ts";

/** Research stops short of the groundwork's share, to leave room for its review and the plan. */
const OPTIONAL_SHARE = 0.22;
/** A hold that exists is already counted against its provider's limits. */
const NO_LIMITS: ProviderLimits = { concurrent: Infinity, requestsPerMinute: Infinity, tokensPerMinute: Infinity };
const GONE: Reservation = { outcome: "refused", reason: "The course is gone." };

/** Holds the worst case of one call, if every limit allows it. Meters take turns, so no two spend the same money. */
export async function reserve(platform: Platform, settings: MeterSettings, request: Reserve): Promise<Reservation> {
  const own = inLane(platform, request.lane ?? "interactive");
  const known = await loadCourse(own.db, request.courseId);
  if (!known) return GONE;
  return commitToCourse(own, known, async (tx, publish) => {
    await lock(tx, "meter");
    const work = await loadCourse(tx, known.id);
    // An addition is billed to the course that it adds to, and none of it is groundwork.
    const course = work?.parent ? await loadCourse(tx, work.parent) : work;
    if (!work || !course) return GONE;
    const billed = { ...request, courseId: course.id, lessonId: request.lessonId ?? (work.parent ? "added" : null) };
    const payer = await payerOf(tx, course, request.step, work.owner);
    return decide(tx, publish, settings, { ...course, stopped: course.stopped || work.stopped }, payer, billed);
  });
}

async function decide(
  tx: Transaction,
  publish: Publish,
  settings: MeterSettings,
  course: Course,
  payer: Payer,
  request: Reserve,
): Promise<Reservation> {
  if (course.stopped)
    return { outcome: "refused", reason: `${payer.isMember ? course.owner : "You"} stopped this build.` };
  if (payer.revoked)
    return { outcome: "refused", reason: `${payer.name}'s token was revoked. With a new one, learn resume goes on.` };
  const choice = request.cast[request.role];
  const now = new Date();
  await dropRelayHolds(tx, request);
  const spending = await courseSpending(tx, course.id, payer.name);
  const [repeated] = await tx.query<{ model: string; held: number }>(
    "SELECT model, held_micros AS held FROM holds WHERE id = $1",
    [request.holdId],
  );

  const cheaper =
    request.lessonId !== null && !payer.isMember && (await economise(tx, publish, course, request, spending));
  const model = repeated?.model ?? ((cheaper && choice.cheaper) || choice.model);
  const rates = dearestRates(choice, model, [now, new Date(now.getTime() + request.lifetimeMs)], request.inputTokens);
  if (!rates) return { outcome: "refused", reason: unknownPrice(choice, request.cast) };
  const granted: Reservation = { outcome: "granted", model, price: { input: rates.input, output: rates.output } };
  const micros = worstCase(request.inputTokens, request.outputTokens, rates);
  if (repeated) {
    // The price may have risen since, and the provider may have asked for a pause.
    const more = Math.max(0, micros - repeated.held);
    const obstacle = more > 0 && overLimit(await limitsOn(tx, settings, course, payer, request, spending, more), more);
    return obstacle || ((await renew(tx, request, more)) ?? granted);
  }

  const { maxCalls } = course.options;
  if (maxCalls !== undefined && spending.calls >= maxCalls) {
    return {
      outcome: "refused",
      reason: payer.isMember
        ? `You have made the ${maxCalls} model calls that this course allows each person.`
        : `The build has made its ${maxCalls} model calls. Allow more with learn resume --max-calls N.`,
    };
  }
  const obstacle =
    micros > 0 &&
    (overLimit(await limitsOn(tx, settings, course, payer, request, spending, micros), micros) ??
      (payer.isMember ? undefined : await earlierLessonsFirst(tx, course, request, spending, micros, cheaper)));
  if (obstacle) return obstacle;

  const tokens = request.inputTokens + request.outputTokens;
  const call = { engine: choice.engine, lane: request.lane ?? "interactive", tokens };
  const ms = await providerWait(tx, call, settings.limitsFor(choice));
  if (ms > 0) return { outcome: "wait", ms };

  await tx.query(
    `INSERT INTO holds (id, course_id, step, role, lesson_id, engine, model, choice, held_micros, held_tokens, deadline, payer)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8::text::json, $9, $10, now() + $11 * interval '1 millisecond', $12)`,
    [
      request.holdId,
      course.id,
      request.step,
      request.role,
      request.lessonId,
      choice.engine,
      model,
      JSON.stringify(choice),
      micros,
      tokens,
      request.lifetimeMs,
      payer.name,
    ],
  );
  return granted;
}

async function renew(tx: Transaction, request: Reserve, moreMicros: number): Promise<Reservation | undefined> {
  const call = { engine: request.cast[request.role].engine, lane: request.lane ?? "interactive", tokens: 0 };
  const ms = await providerWait(tx, call, NO_LIMITS);
  if (ms > 0) return { outcome: "wait", ms };
  await tx.query(
    "UPDATE holds SET deadline = now() + $2 * interval '1 millisecond', held_micros = held_micros + $3 WHERE id = $1",
    [request.holdId, request.lifetimeMs, moreMicros],
  );
  return undefined;
}

/** A relayed request is held for as long as it waits. If its step goes to another model, nobody will settle or bill it. */
async function dropRelayHolds(tx: Transaction, { courseId, step, holdId }: Reserve): Promise<void> {
  await tx.query(
    "DELETE FROM holds WHERE course_id = $1 AND step = $2 AND id <> $3 AND engine = 'relay' AND cost_micros IS NULL",
    [courseId, step, holdId],
  );
}

interface Limit extends Spending {
  micros: number;
  otherwise: Reservation;
}

function capReason(course: Course, spent: number, micros: number): string {
  const [cap, gone, next] = [course.options.capUsd, toUsd(spent), toUsd(micros)].map(formatUsd);
  return `The cap of ${cap} is reached: ${gone} is spent, and the next call could cost ${next}. Raise it with learn resume --cap USD.`;
}

async function limitsOn(
  tx: Transaction,
  settings: MeterSettings,
  course: Course,
  payer: Payer,
  request: Reserve,
  spending: CourseSpending,
  micros: number,
): Promise<Limit[]> {
  const cap = toMicros(course.options.capUsd);
  const dailyMicros = shareOf(request.lane ?? "interactive", settings.dailyCapMicros);
  const ofServer = `cap of ${formatUsd(toUsd(settings.dailyCapMicros))} a day`;
  const reached =
    request.lane === "batch"
      ? `Batches stop at ${formatUsd(toUsd(dailyMicros))} of this server's ${ofServer}`
      : `This server's ${ofServer} is reached`;
  const daily = `${reached}. Wait until midnight UTC, or raise LEARN_DAILY_CAP_USD.`;
  const limits: Limit[] = [
    { ...(await daySpending(tx)), micros: dailyMicros, otherwise: { outcome: "refused", reason: daily } },
  ];
  if (payer.budgetMicros !== null) {
    const own = await personSpending(tx, payer.name);
    const reason = budgetReason(payer, own.spent, micros);
    limits.unshift({ ...own, micros: payer.budgetMicros, otherwise: { outcome: "refused", reason } });
  }
  if (payer.isMember) return limits;
  limits.unshift({
    ...spending,
    micros: cap,
    otherwise: { outcome: "refused", reason: capReason(course, spending.spent, micros) },
  });
  if (request.lessonId !== null || (await isChangingOutline(tx, course))) return limits;
  const reason = `Research and planning may take ${GROUNDWORK_SHARE * 100}% of the ${formatUsd(course.options.capUsd)} cap, which is too little here. Raise it with learn resume --cap USD.`;
  const share: Limit = {
    ...spending.groundwork,
    micros: Math.floor(cap * (request.optional ? OPTIONAL_SHARE : GROUNDWORK_SHARE)),
    otherwise: { outcome: request.optional ? "skip" : "refused", reason },
  };
  return [share, ...limits];
}

/** The share guards the lessons from research, and must not stop a person who asks for fewer of them. */
async function isChangingOutline(tx: Transaction, course: Course): Promise<boolean> {
  const history = await historyOf(tx, course.id);
  return standingOf(history).stage === "plan" && history.some(({ name }) => name === "plan.changed");
}

/** What is spent refuses a call. What is only held makes it wait, since most of a hold comes back. */
function overLimit(limits: Limit[], micros: number): Reservation | undefined {
  const passed = limits.find((limit) => limit.spent + micros > limit.micros);
  if (passed) return passed.otherwise;
  return limits.some((limit) => limit.spent + limit.flying + micros > limit.micros)
    ? { outcome: "wait", ms: ASK_AGAIN_MS }
    : undefined;
}

/** Keeps back what earlier lessons still need, so that a course that runs out of money is a usable beginning. */
async function earlierLessonsFirst(
  tx: Transaction,
  course: Course,
  request: Reserve,
  spending: CourseSpending,
  micros: number,
  cheaper: boolean,
): Promise<Reservation | undefined> {
  if (request.lessonId === null) return undefined;
  const open = await openLessons(tx, course.id, spending, {
    cast: request.cast,
    review: course.options.review,
    cheaper,
    at: new Date(),
  });
  const earlier = open.slice(
    0,
    Math.max(
      0,
      open.findIndex(({ id }) => id === request.lessonId),
    ),
  );
  // However little an earlier lesson is likely to need, its next call must find room for a hold like this one.
  const keptBack = earlier.reduce(
    (sum, { needs, flying }) => sum + Math.max(needs, flying),
    earlier.length > 0 ? micros : 0,
  );
  const othersFlying = spending.flying - earlier.reduce((sum, { flying }) => sum + flying, 0);
  if (spending.spent + othersFlying + keptBack + micros <= toMicros(course.options.capUsd)) return undefined;
  const moving = new Set((await pendingJobs(tx, course.id)).map(({ lessonId }) => lessonId));
  return earlier.some(({ id }) => moving.has(id))
    ? { outcome: "later" }
    : { outcome: "refused", reason: capReason(course, spending.spent, micros) };
}
