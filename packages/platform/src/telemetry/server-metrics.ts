import { LANES, SERVICES, toUsd } from "@coursewright/contracts";
import type { Queryable } from "../database/database.ts";
import { SHELVED } from "../store/inbox.ts";

type Sample = [labels: Record<string, string>, value: number];

interface Jobs {
  service: string;
  lane: string;
  waiting: number;
  running: number;
  parked: number;
  oldest: number | null;
}

interface Calls {
  role: string;
  engine: string;
  calls: number;
  input: number;
  output: number;
  spent: number;
  today: number;
  held: number;
}

const JOBS = `
  SELECT service, lane, count(*) FILTER (WHERE waiting) AS waiting, count(*) FILTER (WHERE running) AS running,
    count(*) FILTER (WHERE state = 'parked' OR ${SHELVED}) AS parked,
    floor(extract(epoch FROM now() - min(outbox.created_at) FILTER (WHERE waiting)))::bigint AS oldest
  FROM inbox JOIN outbox ON outbox.id = event_id,
    LATERAL (SELECT lease IS NOT NULL AND busy_until > now() AS running) AS leased,
    LATERAL (SELECT state = 'pending' AND NOT running AND NOT ${SHELVED} AS waiting) AS queued
  WHERE state <> 'done' GROUP BY service, lane`;

const CALLS = `
  SELECT role, engine, count(*) AS calls, coalesce(sum(input_tokens), 0)::bigint AS input,
    coalesce(sum(output_tokens), 0)::bigint AS output, sum(spent_micros)::bigint AS spent, sum(flying_micros)::bigint AS held,
    coalesce(sum(spent_micros) FILTER (WHERE created_at >= date_trunc('day', now(), 'UTC')), 0)::bigint AS today
  FROM ledger GROUP BY role, engine`;

/**
 * The whole server's metrics, in Prometheus's text format. They are read from the database, so every gateway gives the
 * same, and a queue has a depth while its service has no replica or the bus is down.
 */
export async function serverMetrics(db: Queryable): Promise<string> {
  const [{ Counter, Gauge, Registry }, jobs, calls, letters] = await Promise.all([
    import("prom-client"),
    db.query<Jobs>(JOBS),
    db.query<Calls>(CALLS),
    db.query<{ service: string; count: number }>("SELECT service, count(*) FROM dead_letters GROUP BY service"),
  ]);
  const registry = new Registry();
  function add(name: string, help: string, samples: Sample[]): void {
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const options = { name: `coursewright_${name}`, help, labelNames, registers: [registry] };
    const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
    for (const [labels, value] of samples) metric.inc(labels, value);
  }

  const byQueue = (field: "waiting" | "running" | "parked" | "oldest"): Sample[] =>
    SERVICES.flatMap((service) =>
      LANES.map((lane): Sample => {
        const queue = jobs.find((each) => each.service === service && each.lane === lane);
        return [{ service, lane }, queue?.[field] ?? 0];
      }),
    );
  add("queue_depth", "Jobs that wait for a worker.", byQueue("waiting"));
  add("queue_oldest_seconds", "The age of the oldest job that waits.", byQueue("oldest"));
  add("jobs_running", "Jobs that a worker holds.", byQueue("running"));
  add("jobs_parked", "Jobs that wait for a person, or for a provider to recover.", byQueue("parked"));
  add(
    "dead_letters",
    "Jobs and messages that were given up on.",
    SERVICES.map((service) => [{ service }, letters.find((each) => each.service === service)?.count ?? 0]),
  );
  if (calls.length === 0) return registry.metrics();

  const byCaller = (read: (each: Calls) => number): Sample[] =>
    calls.map((each) => [{ role: each.role, engine: each.engine }, read(each)]);
  add(
    "model_calls_total",
    "Model calls that the meter allowed.",
    byCaller((each) => each.calls),
  );
  add(
    "model_input_tokens_total",
    "Tokens sent to models.",
    byCaller((each) => each.input),
  );
  add(
    "model_output_tokens_total",
    "Tokens written by models.",
    byCaller((each) => each.output),
  );
  add(
    "spend_usd",
    "All spending. It falls when a late report corrects a worst case.",
    byCaller((each) => toUsd(each.spent)),
  );
  add(
    "spend_today_usd",
    "Spending since midnight UTC.",
    byCaller((each) => toUsd(each.today)),
  );
  add(
    "held_usd",
    "Reserved for calls in flight.",
    byCaller((each) => toUsd(each.held)),
  );
  return registry.metrics();
}
