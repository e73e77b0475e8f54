import {
  EVENT_NAMES,
  EVENTS,
  type EventName,
  LANES,
  type Lane,
  type ServiceName,
  UsageError,
} from "@coursewright/contracts";
import { AckPolicy, type JetStreamManager, NatsError, nanos, StorageType } from "nats";

export const STREAM = "EVENTS";
const DAY_MS = 86_400_000;
const NO_SUCH_STREAM = 10_059;
const NOT_A_CLUSTER = 10_074;

/** One durable consumer: a service's share of one event on one lane. */
export interface Queue {
  service: ServiceName;
  event: EventName;
  lane: Lane;
}

export function subjectOf(event: EventName, lane: Lane): string {
  return `events.${lane}.${event}`;
}

export function consumerOf({ service, event, lane }: Queue): string {
  return `${service}_${event.replace(".", "-")}_${lane}`;
}

/** In the order that a worker looks: the interactive lane first, and within a lane the work that is nearest its end. */
export function queuesOf(service: ServiceName): Queue[] {
  const events = EVENT_NAMES.filter((event) => EVENTS[event].to.includes(service)).reverse();
  return LANES.flatMap((lane) => events.map((event) => ({ service, event, lane })));
}

function codeOf(error: unknown): number | undefined {
  return error instanceof NatsError ? error.api_error?.err_code : undefined;
}

export interface StreamOptions {
  /** Without it, a new stream gets one and an existing stream keeps what it has. */
  replicas?: number | undefined;
  /** For a server that starts empty anyway. JetStream turns itself off for good when a write meets a full disk. */
  inMemory?: boolean;
}

/** Consumers follow their stream. */
export async function ensureStream(manager: JetStreamManager, { replicas, inMemory }: StreamOptions): Promise<void> {
  const storage = inMemory ? StorageType.Memory : StorageType.File;
  const wanted = { name: STREAM, subjects: ["events.>"], max_age: nanos(DAY_MS), num_replicas: replicas ?? 1, storage };
  const noCluster = (): UsageError =>
    new UsageError(`LEARN_STREAM_REPLICAS is ${replicas}, but NATS is a single server. Unset it, or use a cluster.`);
  const { config, cluster } = await manager.streams
    .info(STREAM)
    .catch((error: unknown) => (codeOf(error) === NO_SUCH_STREAM ? manager.streams.add(wanted) : Promise.reject(error)))
    .catch((error: unknown) => Promise.reject(codeOf(error) === NOT_A_CLUSTER ? noCluster() : error));
  if (replicas === undefined || config.num_replicas === replicas) return;
  if (replicas > 1 && !cluster?.name) throw noCluster();
  await manager.streams.update(STREAM, { num_replicas: replicas });
}

/** Safe to repeat and to run from several replicas. It also rebuilds a wiped server. */
export async function ensureTopology(
  manager: JetStreamManager,
  service: ServiceName,
  ackWaitMs: number,
  stream: StreamOptions,
): Promise<void> {
  await ensureStream(manager, stream);
  for (const queue of queuesOf(service)) {
    await manager.consumers.add(STREAM, {
      durable_name: consumerOf(queue),
      filter_subject: subjectOf(queue.event, queue.lane),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ackWaitMs),
    });
  }
}
