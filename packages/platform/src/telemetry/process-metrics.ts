import type { EngineName, EventName, Lane, Role, ServiceName } from "@coursewright/contracts";
import type { Histogram, Registry } from "prom-client";

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

export type JobOutcome = "done" | "dropped" | "postponed" | "retried" | "parked" | "dead";

/** Every label is one of a fixed few words, so none can name a person or a course. */
interface Labels {
  job: { service: ServiceName; event: EventName; lane: Lane; outcome: JobOutcome };
  model_call: { role: Role; engine: EngineName; outcome: string };
}

const BUCKETS = [0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 120, 300, 600];

let loading: Promise<Registry> | undefined;
let histograms: Record<keyof Labels, Histogram> | undefined;

async function load(): Promise<Registry> {
  const { Histogram, Registry, collectDefaultMetrics } = await import("prom-client");
  const register = new Registry();
  const seconds = (name: keyof Labels, help: string, labelNames: string[]): Histogram =>
    new Histogram({
      name: `coursewright_${name}_duration_seconds`,
      help,
      labelNames,
      buckets: BUCKETS,
      registers: [register],
    });
  histograms = {
    job: seconds("job", "Each run of a job in this process.", ["service", "event", "lane", "outcome"]),
    model_call: seconds("model_call", "Each model call sent by this process.", ["role", "engine", "outcome"]),
  };
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  return register;
}

/** Nothing is counted or loaded before this is called, so a laptop's background process pays nothing for metrics. */
export function startCounting(): Promise<Registry> {
  loading ??= load();
  return loading;
}

/** Returns the way to record how long something took, once its outcome is known. */
export function startTiming<Name extends keyof Labels>(name: Name): (labels: Labels[Name]) => void {
  const startedAt = performance.now();
  return (labels) => histograms?.[name].observe(labels, (performance.now() - startedAt) / 1000);
}

/** This process's own metrics, in Prometheus's text format. */
export async function processMetrics(): Promise<string> {
  return (await startCounting()).metrics();
}
