import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { isBlocking, lessonIdOf, ProgressEvent, standingOf } from "@coursewright/contracts";
import { historyOf, loadCourse, type PastEvent, type Platform, type Queryable } from "@coursewright/platform";
import { z } from "zod";
import { buildHistory, newestEventId } from "../../courses/build-history.ts";
import { type Api, isMember, NoContent, params, visibleCourse } from "../api.ts";
import { TooMany } from "../problem.ts";
import { bearerOf, nameOf } from "../tokens.ts";

const LOOK_EVERY_MS = 200;
const LOOKS_A_HEARTBEAT = 75;
const LOOKS_A_CHECK = 5;
const MAX_STREAMS = 250;

const headers = z.looseObject({ "last-event-id": z.coerce.number("must be an event's id").int().min(0).default(0) });
const Frames = z.unknown().meta({
  description: "Server-sent events. Each `data` is JSON of `x-event`'s shape.",
  "x-event": z.toJSONSchema(ProgressEvent),
});
const stream = { content: { "text/event-stream": { schema: Frames } } };

function progressOf({ seq, at, name, payload }: PastEvent, isOwner: boolean): ProgressEvent {
  const findings = "findings" in payload ? payload.findings.filter(isBlocking) : [];
  return {
    id: seq,
    name,
    at: at.toISOString(),
    lessonId: lessonIdOf(payload),
    checks: [...new Set(findings.map(({ check }) => check))],
    // A course's reason may name its owner's budget.
    reason: "reason" in payload && (isOwner || !name.startsWith("course.")) ? payload.reason : null,
  };
}

function hasEnded(history: PastEvent[]): boolean {
  return ["ready", "failed"].includes(standingOf(history).status);
}

interface Listener {
  isOwner: boolean;
  after: number;
  closed: AbortSignal;
  /** False once the token is revoked, the member removed or the course deleted. */
  isWelcome(): Promise<boolean>;
}

async function* frames(
  db: Queryable,
  id: string,
  { isOwner, after, closed, isWelcome }: Listener,
): AsyncGenerator<string> {
  const history: PastEvent[] = [];
  for (let looks = 0; !closed.aborted; looks++) {
    if (looks % LOOKS_A_HEARTBEAT === 0) yield ":\n\n";
    const news = await historyOf(db, id, history.at(-1)?.seq);
    if ((news.length > 0 || looks % LOOKS_A_CHECK === 0) && !(await isWelcome())) return;
    for (const event of news) {
      history.push(event);
      if (event.seq > after)
        yield `id: ${event.seq}\nevent: ${event.name}\ndata: ${JSON.stringify(progressOf(event, isOwner))}\n\n`;
    }
    if (hasEnded(history)) return;
    await sleep(LOOK_EVERY_MS);
  }
}

/** The stream is read from the outbox, so any gateway can serve it and a client that reconnects misses nothing. */
export function eventRoutes(api: Api, platform: Platform): void {
  const { db } = platform;
  const open = new Map<string, number>();
  const count = (person: string, change: number): unknown => open.set(person, (open.get(person) ?? 0) + change);

  api.get(
    "/courses/:id/events",
    {
      schema: {
        operationId: "streamEvents",
        summary: "The course's events, until it is ready or failed",
        params,
        headers,
        response: { 200: stream, 204: NoContent },
      },
    },
    async (request, reply) => {
      const closed = new AbortController();
      reply.raw.once("close", () => closed.abort());
      const { id, owner } = await visibleCourse(platform, request);
      const person = request.owner;
      const after = request.headers["last-event-id"];
      const isOver = hasEnded(await buildHistory(db, id)) && (await newestEventId(db, id)) <= after;
      // 204 tells an EventSource to stop reconnecting.
      if (isOver) return reply.code(204).send();
      if ((open.get(person) ?? 0) >= MAX_STREAMS)
        throw new TooMany(`A token may have ${MAX_STREAMS} event streams open. Close one.`, 5);
      if (!closed.signal.aborted) {
        count(person, 1);
        closed.signal.addEventListener("abort", () => count(person, -1));
      }
      const isWelcome = async (): Promise<boolean> =>
        (await nameOf(db, bearerOf(request.raw.headers.authorization))) === person &&
        (person === owner ? (await loadCourse(db, id)) !== undefined : await isMember(db, id, person));
      return reply
        .type("text/event-stream")
        .header("x-accel-buffering", "no")
        .send(Readable.from(frames(db, id, { isOwner: person === owner, after, closed: closed.signal, isWelcome })));
    },
  );
}
