import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Delivery } from "../bus/bus.ts";
import { type Queue, queuesOf, subjectOf } from "../bus/topology.ts";
import type { Platform } from "../platform.ts";
import { wholeSetting } from "../setting.ts";
import { inLane, shareOf } from "./lanes.ts";
import { runJob, type Worker } from "./run-job.ts";
import type { Service } from "./service.ts";
import { sweep } from "./sweep.ts";

const SWEEP_EVERY_MS = 1000;
/**
 * The pauses between looks at a queue that stays empty. A redelivery comes with no wake-up, so the looks never end. Each
 * queue keeps its own pace, so that a busy one does not cost a round trip to every other.
 */
const NAPS_MS = [20, 100, 500];
const LONGEST_NAP_MS = 1000;

interface Watched {
  queue: Queue;
  lookAt: number;
  misses: number;
}

/**
 * Pulls one job for each free slot, of which the batch lane gets only its share. The function that it returns stops
 * pulling, gives running jobs `graceMs` to finish the model calls that are already paid for, and hands the unfinished
 * ones back.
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
    from.lookAt = performance.now() + (NAPS_MS[from.misses++] ?? LONGEST_NAP_MS);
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

  async function pullLoop(): Promise<void> {
    while (!stopping.signal.aborted) {
      woken = Promise.withResolvers();
      const open = watched.filter(hasRoom);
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
