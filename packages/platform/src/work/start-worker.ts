import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Envelope } from "@coursewright/contracts";
import type { Delivery } from "../bus/bus.ts";
import { type Queue, queuesOf, subjectOf } from "../bus/topology.ts";
import type { Platform } from "../platform.ts";
import { wholeSetting } from "../setting.ts";
import { inLane, shareOf } from "./lanes.ts";
import { runJob, type Worker } from "./run-job.ts";
import type { Service } from "./service.ts";
import { sweep } from "./sweep.ts";
import { isAnyShutOut, linesAt, whoseTurn } from "./turns.ts";

const SWEEP_EVERY_MS = 1000;
/**
 * The pauses between looks at a queue that stays empty. A redelivery comes with no wake-up, so the looks never end. Each
 * queue keeps its own pace, so that a busy one does not cost a round trip to every other.
 */
const NAPS_MS = [20, 100, 500];
const LONGEST_NAP_MS = 1000;
/** A queue that has been empty for minutes is looked at only this often, which is most of what an idle server does. */
const IDLE_NAP_MS = 10_000;
const PICKED_MS = 250;

interface Watched {
  queue: Queue;
  lookAt: number;
  misses: number;
}

/** A job that is taken ahead of its message. That is acknowledged, or brings the job's retry, when it comes. */
function aheadOfBus(envelope: Envelope): Delivery {
  return { string: () => JSON.stringify(envelope), ack() {}, nak() {}, working() {}, term() {} };
}

/**
 * Pulls one job for each free slot, of which the batch lane gets only its share. The bus gives jobs in the order that
 * they came, so while jobs compete for the slots, the database says whose turn it is.
 *
 * The function that it returns stops pulling, gives running jobs `graceMs` to finish the model calls that are already
 * paid for, and hands the unfinished ones back.
 */
export async function startWorker(platform: Platform, service: Service): Promise<(graceMs: number) => Promise<void>> {
  const { bus, env } = platform;
  const log = platform.log.child({ service: service.name });
  const [stopping, cancelled] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stopping.signal, cancelled.signal);
  const slots = wholeSetting(env, `LEARN_${service.name.toUpperCase()}_SLOTS`, 256) ?? service.slots;
  const worker: Worker = {
    platform,
    service,
    leaseMs: wholeSetting(env, "LEARN_ACK_WAIT_MS", 3_600_000) ?? 20_000,
    retryMs: wholeSetting(env, "LEARN_RETRY_MS", 60_000) ?? 1000,
    stopping: stopping.signal,
    cancelled: cancelled.signal,
    leases: new Set(),
    served: new Set(),
    isSlotWanted: async () => !watched.every(hasRoom) && isAnyShutOut(await linesAt(platform.db, service.name)),
  };
  const watched: Watched[] = queuesOf(service.name).map((queue) => ({ queue, lookAt: 0, misses: 0 }));
  const running = new Set<Promise<void>>();
  const hasRoom = ({ queue }: Watched): boolean => running.size < shareOf(queue.lane, slots);
  let woken = Promise.withResolvers<void>();
  function wake(...queues: Watched[]): void {
    for (const each of queues) Object.assign(each, { lookAt: 0, misses: 0 });
    woken.resolve();
  }

  await bus.ensure(service.name, worker.leaseMs);
  const unsubscribe = bus.onWork(service.name, (subject) =>
    wake(...watched.filter(({ queue }) => subject === "" || subject === subjectOf(queue.event, queue.lane))),
  );

  let busMayBeEmpty = false;
  async function pull(from: Watched): Promise<Delivery | undefined> {
    // Set first, so that a wake-up that comes during the pull stands.
    from.lookAt =
      performance.now() +
      (NAPS_MS[from.misses++] ??
        Math.min(IDLE_NAP_MS, worker.leaseMs / 2, Math.max(LONGEST_NAP_MS, from.misses * 200)));
    try {
      // A pull from a consumer that is gone gets no answer at all, so this comes first.
      if (busMayBeEmpty) await bus.ensure(service.name, worker.leaseMs);
      busMayBeEmpty = false;
      return await bus.pull(from.queue);
    } catch (error) {
      if (!busMayBeEmpty) log.warn({ err: error }, "could not pull; making sure that the stream and consumers exist");
      busMayBeEmpty = true;
      for (const each of watched) each.lookAt = performance.now() + LONGEST_NAP_MS / 2;
      return undefined;
    }
  }

  /** A queue forms only while a lane is full, or while no worker runs. */
  let mayHaveQueue = true;
  /** Jobs that were just picked: one whose lease is not taken yet, or cannot be, still looks due. */
  const picked = new Set<string>();
  async function takeTurn(open: Watched[]): Promise<boolean> {
    const lines = await linesAt(platform.db, service.name).catch(() => []);
    const next = whoseTurn(lines, [...worker.served])?.next;
    const from = open.find(({ queue }) => queue.event === next?.name && queue.lane === next.lane);
    if (!next || !from || picked.has(next.id)) return false;
    picked.add(next.id);
    setTimeout(() => picked.delete(next.id), PICKED_MS).unref();
    run(aheadOfBus(next), from);
    return true;
  }

  async function pullLoop(): Promise<void> {
    while (!stopping.signal.aborted) {
      woken = Promise.withResolvers();
      const open = watched.filter(hasRoom);
      if (mayHaveQueue && open.length > 0) {
        mayHaveQueue = await takeTurn(open);
        if (mayHaveQueue) continue;
      }
      const now = performance.now();
      const due = open.filter(({ lookAt }) => lookAt <= now);
      if (due.length === 0) {
        const napMs = Math.min(LONGEST_NAP_MS, ...open.map(({ lookAt }) => lookAt - now));
        const timer = setTimeout(woken.resolve, Math.ceil(napMs));
        await woken.promise;
        clearTimeout(timer);
      }
      for (const from of due) {
        const delivery = await pull(from);
        if (delivery) run(delivery, from);
        if (delivery || busMayBeEmpty) break;
      }
    }
  }

  function run(delivery: Delivery, from: Watched): void {
    const job: Promise<void> = runJob({ ...worker, platform: inLane(platform, from.queue.lane) }, delivery)
      .catch((error: unknown) => log.warn({ err: error }, "could not finish a job; it will be delivered again"))
      .finally(() => {
        mayHaveQueue ||= !watched.every(hasRoom);
        running.delete(job);
        // The job may have been handed back.
        wake(from);
      });
    running.add(job);
    wake(from);
  }

  async function sweepLoop(): Promise<void> {
    while (!stopping.signal.aborted) {
      await sweep(platform, service.name, worker.leaseMs / 4).catch((error: unknown) =>
        log.warn({ err: error }, "could not sweep"),
      );
      await sleep(SWEEP_EVERY_MS, undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  const loops = Promise.all([pullLoop(), sweepLoop()]);
  return async (graceMs) => {
    stopping.abort();
    unsubscribe();
    wake();
    const deadline = setTimeout(() => cancelled.abort(), graceMs);
    await loops;
    await Promise.all(running);
    clearTimeout(deadline);
  };
}
