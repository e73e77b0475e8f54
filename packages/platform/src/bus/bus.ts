import {
  type Envelope,
  EVENTS,
  messageOf,
  REQUESTS,
  type ReplyTo,
  type RequestName,
  type RequestOf,
  type ServiceName,
} from "@coursewright/contracts";
import { connect, headers, type JsMsg, type Msg, NatsError } from "nats";
import type { Logger } from "../log.ts";
import { currentTraceparent } from "../telemetry/span.ts";
import {
  consumerOf,
  ensureStream,
  ensureTopology,
  type Queue,
  STREAM,
  type StreamOptions,
  subjectOf,
} from "./topology.ts";
import { watchConnection } from "./while-connected.ts";

export type Delivery = Pick<JsMsg, "ack" | "nak" | "working" | "term" | "string">;

type Answer<Name extends RequestName> = (body: RequestOf<Name>, traceparent?: string) => Promise<ReplyTo<Name>>;

export interface Bus {
  /** Makes the stream, or gives it the number of replicas that is asked for. A new cluster may need a few tries. */
  ensureStream(): Promise<void>;
  ensure(service: ServiceName, ackWaitMs: number): Promise<void>;
  /** The bus drops a second message with the same `messageId` for two minutes. */
  publish(envelope: Envelope, messageId: string): Promise<void>;
  /** Takes one message if there is one, without waiting. */
  pull(queue: Queue): Promise<Delivery | undefined>;
  /** How many messages no worker has taken yet. */
  backlog(queue: Queue): Promise<number>;
  /** Calls back when an event for the service was stored, with its subject if that is known. Returns the way to stop. */
  onWork(service: ServiceName, wake: (subject: string) => void): () => void;
  request<Name extends RequestName>(name: Name, body: RequestOf<Name>): Promise<ReplyTo<Name>>;
  /** Answers in a queue group, so one replica takes each request. Stopping waits for the answers under way. */
  respond<Name extends RequestName>(name: Name, answer: Answer<Name>): () => Promise<void>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

const NO_MESSAGES = ["404", "408"];

/** `url` may hold `user:password@` or `token@`, and several servers separated by commas. */
export async function connectBus(url: string, log: Logger, stream: StreamOptions = {}): Promise<Bus> {
  const servers = url.split(",").map((each) => new URL(each.trim()));
  const [user, pass] = [servers[0]?.username, servers[0]?.password].map((part) => decodeURIComponent(part ?? ""));
  const connection = await connect({
    servers: servers.map(({ host }) => host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(servers[0]?.protocol === "tls:" ? { tls: {} } : {}),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 500,
    noAsyncTraces: true,
  });
  const jetstream = connection.jetstream();
  const manager = await connection.jetstreamManager().catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });
  const whileConnected = watchConnection(connection);

  return {
    ensureStream: () => whileConnected(() => ensureStream(manager, stream)),
    ensure: (service, ackWaitMs) => whileConnected(() => ensureTopology(manager, service, ackWaitMs, stream)),

    async publish(envelope, messageId) {
      const subject = subjectOf(envelope.name, envelope.lane);
      await whileConnected(() => jetstream.publish(subject, JSON.stringify(envelope), { msgID: messageId }));
      for (const service of EVENTS[envelope.name].to) connection.publish(`wake.${service}`, subject);
    },

    // A consumer's next() waits at least a second, which would make an empty lane delay the other.
    pull: (queue) =>
      whileConnected(() => jetstream.pull(STREAM, consumerOf(queue))).catch((error: unknown) => {
        if (error instanceof NatsError && NO_MESSAGES.includes(error.code)) return undefined;
        throw error;
      }),

    backlog: async (queue) =>
      (await whileConnected(() => manager.consumers.info(STREAM, consumerOf(queue)))).num_pending,

    onWork(service, wake) {
      const subscription = connection.subscribe(`wake.${service}`, {
        callback: (_, message) => wake(message?.string() ?? ""),
      });
      return () => subscription.unsubscribe();
    },

    async request<Name extends RequestName>(name: Name, body: RequestOf<Name>) {
      const options = { timeout: 10_000, headers: headers() };
      const traceparent = currentTraceparent();
      if (traceparent) options.headers.set("traceparent", traceparent);
      const reply = await whileConnected(() => connection.request(name, JSON.stringify(body), options));
      const answer = reply.json<{ error?: string }>();
      if (answer.error !== undefined) throw new Error(`${name} failed: ${answer.error}`);
      return REQUESTS[name].reply.parse(answer) as ReplyTo<Name>;
    },

    respond<Name extends RequestName>(name: Name, answer: Answer<Name>) {
      const reply = async (message: Msg): Promise<void> => {
        const body = await Promise.try(() =>
          answer(REQUESTS[name].request.parse(message.json()) as RequestOf<Name>, message.headers?.get("traceparent")),
        ).catch((error: unknown) => {
          log.error({ err: error }, `${name} failed`);
          return { error: messageOf(error) };
        });
        if (!connection.isClosed()) message.respond(JSON.stringify(body));
      };
      const underWay = new Set<Promise<unknown>>();
      const subscription = connection.subscribe(name, {
        queue: name,
        callback(error, message) {
          if (error) return;
          const replying: Promise<unknown> = reply(message).finally(() => underWay.delete(replying));
          underWay.add(replying);
        },
      });
      return async () => {
        await whileConnected(() => subscription.drain()).catch(() => subscription.unsubscribe());
        await Promise.all(underWay);
      };
    },

    ping: async () => void (await connection.rtt()),
    async close() {
      // The last acks and replies may still be in the client's buffer.
      await whileConnected(() => connection.flush()).catch(() => {});
      await connection.close();
    },
  };
}
