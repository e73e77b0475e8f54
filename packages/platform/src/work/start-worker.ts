import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Lane } from "@coursewright/contracts";
import type { Delivery } from "../bus/bus.ts";
import { queuesOf } from "../bus/topology.ts";
import type { Platform } from "../platform.ts";
import { wholeSetting } from "../setting.ts";
import { inLane, shareOf } from "./lanes.ts";
import { runJob, type Worker } from "./run-job.ts";
import type { Service } from "./service.ts";
import { sweep } from "./sweep.ts";

const SWEEP_EVERY_MS = 1000;
/** A redelivery comes with no wake-up, so an idle worker still looks this often. */
const LONGEST_NAP_MS = 500;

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
  const queues = queuesOf(service.name);
  const running = new Set<Promise<void>>();
  let woken = Promise.withResolvers<true>();
  const wake = (): void => woken.resolve(true);

  await bus.ensure(service.name, worker.leaseMs);
  const unsubscribe = bus.onWork(service.name, wake);

  let busMayBeEmpty = false;
  async function nextDelivery(): Promise<{ delivery: Delivery; lane: Lane } | undefined> {
    try {
      // A pull from a consumer that is gone gets no answer at all, so this comes first.
      if (busMayBeEmpty) await bus.ensure(service.name, worker.leaseMs);
      busMayBeEmpty = false;
      for (const queue of queues) {
        if (running.size >= shareOf(queue.lane, slots)) break;
        const delivery = await bus.pull(queue);
        if (delivery) return { delivery, lane: queue.lane };
      }
    } catch (error) {
      if (!busMayBeEmpty) log.warn({ err: error }, "could not pull; making sure that the stream and consumers exist");
      busMayBeEmpty = true;
    }
    return undefined;
  }

  async function pullLoop(): Promise<void> {
    let napMs = 10;
    while (!stopping.signal.aborted) {
      woken = Promise.withResolvers();
      const next = running.size < slots ? await nextDelivery() : undefined;
      if (next) {
        const job: Promise<void> = runJob({ ...worker, platform: inLane(platform, next.lane) }, next.delivery)
          .catch((error: unknown) => log.warn({ err: error }, "could not finish a job; it will be delivered again"))
          .finally(() => {
            running.delete(job);
            wake();
          });
        running.add(job);
      } else {
        const wasWoken = await Promise.race([woken.promise, sleep(napMs, false)]);
        napMs = wasWoken ? 10 : Math.min(napMs * 4, LONGEST_NAP_MS);
      }
    }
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
