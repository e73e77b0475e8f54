import type { Platform } from "../platform.ts";
import { wholeSetting } from "../setting.ts";
import type { Tracer } from "../telemetry/span.ts";
import { withTracing } from "../telemetry/with-tracing.ts";
import type { Service } from "./service.ts";
import { startWorker } from "./start-worker.ts";

/** Starts the services in order, and returns the way to stop them. Workers stop first: they still need the meter. */
export async function startServices(platform: Platform, services: Service[]): Promise<() => Promise<void>> {
  const graceMs = wholeSetting(platform.env, "LEARN_SHUTDOWN_GRACE_MS", 3_600_000) ?? 60_000;
  const workers: ((graceMs: number) => Promise<void>)[] = [];
  const others: (() => Promise<void>)[] = [];
  const tracers: Tracer[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(workers.map((stopWorker) => stopWorker(graceMs)));
    for (const stopOther of others.toReversed()) await stopOther();
    await Promise.all(tracers.map((tracer) => tracer.close()));
  };
  try {
    for (const service of services) {
      const own = await withTracing(platform, service.name);
      if (own.tracer) tracers.push(own.tracer);
      workers.push(await startWorker(own, service));
      if (service.start) others.push(await service.start(own));
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
