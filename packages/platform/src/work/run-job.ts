import { ASIDES, type Course, EVENTS, lessonIdOf, messageOf, UsageError } from "@coursewright/contracts";
import type { Delivery } from "../bus/bus.ts";
import { readEnvelope } from "../bus/read-envelope.ts";
import { DiskFull } from "../disk.ts";
import type { Platform } from "../platform.ts";
import { loadCourse } from "../store/courses.ts";
import { keepRefused } from "../store/dead-letters.ts";
import { addDeadLetter, endJob, type Lease, releaseJob, renewLease, shelveJob, takeLease } from "../store/inbox.ts";
import { commitToCourse, historyOf } from "../store/outbox.ts";
import { type Ending, observeJob } from "../telemetry/observe-job.ts";
import { openJob } from "./job.ts";
import { GiveUp, LONG_WAIT_MS, Park, Postpone, Superseded } from "./outcomes.ts";
import type { Service } from "./service.ts";
import { untilStored } from "./until-stored.ts";
import { waitInSlot } from "./wait-in-slot.ts";
import { wakeJobs } from "./wake.ts";

const MAX_TRIES = 6;

export interface Worker {
  platform: Platform;
  service: Service;
  /** How long a silent worker keeps a job, on the bus and in the inbox. */
  leaseMs: number;
  /** The first retry's delay. Each later one doubles it. */
  retryMs: number;
  stopping: AbortSignal;
  cancelled: AbortSignal;
  /** The ids of the leases whose jobs run here. */
  leases: Set<string>;
  /** The people whose jobs it has run, the latest last. */
  served: Set<string>;
  /** Whether work that has no slot is kept waiting. */
  isSlotWanted(): Promise<boolean>;
}

/** Takes one delivery to its end. If this throws, the bus or the sweeper delivers the event again. */
export async function runJob(worker: Worker, delivery: Delivery): Promise<void> {
  const { db, log } = worker.platform;
  const service = worker.service.name;
  const read = readEnvelope(delivery.string());
  if ("refusal" in read) {
    await keepRefused(db, service, delivery.string(), read.refusal);
    log.error({ service }, read.refusal);
    return delivery.term();
  }

  const eventId = read.envelope.id;
  const lease = await takeLease(db, service, eventId, worker.leaseMs, [...worker.leases]);
  if (lease === "busy") return delivery.nak(1000);
  const course = lease === "settled" ? undefined : await loadCourse(db, lease.envelope.courseId);
  if (lease === "settled" || !course) return delivery.ack();
  // What follows from an event stays in its lane.
  course.lane = lease.envelope.lane;

  const platform = {
    ...worker.platform,
    log: log.child({ service, courseId: course.id, traceId: course.traceId, event: lease.envelope.name, eventId }),
  };
  const lost = new AbortController();
  const heartbeat = setInterval(async () => {
    try {
      delivery.working();
      if (!(await renewLease(db, lease, worker.leaseMs))) lost.abort();
    } catch (error) {
      platform.log.warn({ err: error }, "could not renew the lease");
    }
  }, worker.leaseMs / 4);

  const own: Worker = { ...worker, platform, stopping: AbortSignal.any([worker.stopping, lost.signal]) };
  worker.leases.add(lease.id);
  worker.served.delete(lease.person);
  worker.served.add(lease.person);
  try {
    const { retryInMs } = await observeJob(platform.tracer, lease, () =>
      handle(own, lease, course).catch((error: unknown) =>
        untilStored(() => recover(own, lease, course, error), worker.stopping),
      ),
    );
    if (retryInMs === undefined) delivery.ack();
    else delivery.nak(retryInMs);
  } finally {
    clearInterval(heartbeat);
    worker.leases.delete(lease.id);
  }
}

async function handle(
  { platform, service, stopping, cancelled, isSlotWanted }: Worker,
  lease: Lease,
  course: Course,
): Promise<Ending> {
  const { name, payload } = lease.envelope;
  if (lease.isRevoked) throw new Park(`${lease.person}'s token was revoked. With a new one, learn resume goes on.`);
  if (lease.tries > MAX_TRIES) throw new GiveUp(`The ${service.name} died each time it took ${name}.`);
  const handler = service.handlers.find(({ event }) => event === name);
  if (!handler) throw new GiveUp(`The ${service.name} has no handler for ${name}.`);

  const { job, apply } = openJob(platform, {
    course,
    eventId: lease.envelope.id,
    lessonId: lessonIdOf(payload),
    revivals: lease.revivals,
    stopping,
    cancelled,
    wait: waitInSlot(isSlotWanted, stopping),
  });
  await handler.handle(EVENTS[name].payload.parse(payload), job);
  const isOurs = await commitToCourse(platform, course, async (tx, publish) => {
    const ended = await endJob(tx, lease, "done");
    if (ended) await apply(tx, publish);
    return ended;
  });
  // The jobs that it revived need not wait for the next sweep.
  if (name === "course.resumed") await wakeJobs(platform, { course_id: course.id });
  platform.log.info(isOurs ? "handled" : "another worker has taken the job");
  return { outcome: isOurs ? "done" : "dropped" };
}

/** Decides what becomes of a job that threw. */
async function recover(worker: Worker, lease: Lease, course: Course, error: unknown): Promise<Ending> {
  const { platform } = worker;
  const { db, log } = platform;
  const again = async (retryInMs: number, outcome: "postponed" | "retried"): Promise<Ending> => {
    await releaseJob(db, lease, retryInMs, outcome === "retried");
    return { outcome, retryInMs };
  };

  if (error instanceof Superseded) {
    await endJob(db, lease, "done");
    return { outcome: "dropped" };
  }
  if (worker.stopping.aborted) return again(1, "postponed");
  if (error instanceof DiskFull) return again(LONG_WAIT_MS, "postponed");
  if (error instanceof Postpone) {
    log.debug({ reason: error.message }, "postponed");
    if (error.ms <= LONG_WAIT_MS) return again(error.ms, "postponed");
    return (await shelveJob(db, lease, error.ms)) ? { outcome: "postponed" } : again(1, "postponed");
  }
  if (error instanceof Park || error instanceof UsageError) {
    if (ASIDES.includes(lease.envelope.name)) return bury(platform, lease, course, new GiveUp(error.message));
    return (await park(platform, lease, course, error.message)) ? { outcome: "parked" } : again(1, "postponed");
  }
  if (error instanceof GiveUp || lease.tries >= MAX_TRIES) return bury(platform, lease, course, error);
  log.warn({ err: error, tries: lease.tries }, "failed; will try again");
  return again(worker.retryMs * 2 ** (lease.tries - 1), "retried");
}

/** Returns false if the course was resumed while the job ran: the reason may be gone, and nobody would wake the job. */
function park(platform: Platform, lease: Lease, course: Course, reason: string): Promise<boolean> {
  return commitToCourse(platform, course, async (tx, publish) => {
    const since = await historyOf(tx, course.id, lease.lastSeq);
    if (since.some(({ name }) => name === "course.resumed")) return false;
    if (await endJob(tx, lease, "parked")) publish("course.paused", { reason });
    platform.log.warn({ reason }, "parked");
    return true;
  });
}

async function bury(platform: Platform, lease: Lease, course: Course, error: unknown): Promise<Ending> {
  const { envelope, service } = lease;
  // An error can quote what it met, and a learner's question or files are not for the list of dead letters.
  const cause = ASIDES.includes(envelope.name) ? "the server's log says why." : messageOf(error).slice(0, 500);
  const reason = error instanceof GiveUp ? error.message : `The ${service} kept failing: ${cause}`;
  platform.log.error({ err: error }, "dead letter");
  await commitToCourse(platform, course, async (tx, publish) => {
    if (!(await endJob(tx, lease, "dead"))) return;
    await addDeadLetter(tx, { service, eventId: envelope.id, message: envelope, reason });
    if (ASIDES.includes(envelope.name)) return;
    // One lesson's failure leaves the others to finish, unless it is the tally of lessons that fails.
    const lessonId = service === "curriculum" ? null : lessonIdOf(envelope.payload);
    if (lessonId === null) publish("course.failed", { reason });
    else publish("lesson.failed", { lessonId, reason });
  });
  return { outcome: "dead" };
}
