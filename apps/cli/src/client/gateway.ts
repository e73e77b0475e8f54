import { randomUUID } from "node:crypto";
import { CoursePage, CourseSummary, CourseView, messageOf, ProgressEvent, UsageError } from "@coursewright/contracts";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { fetchWithinRate } from "./fetch-within-rate.ts";

export interface Address {
  url: string;
  token: string;
}

/** The gateway turned a request down. */
export class Refused extends UsageError {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

/** The server can store nothing until its disk has room. It has paused its builds, and the message says what to do. */
export class NoRoom extends Error {}

const TRIES = 6;

/**
 * The gateway's API. A request that gets no answer is sent again, to wherever `findAgain` says the server now is. One
 * that changes something has the same `Idempotency-Key` each time, so the server does it once.
 */
export class Gateway {
  #address: Address;
  readonly #findAgain: () => Promise<Address>;

  constructor(address: Address, findAgain: () => Promise<Address>) {
    this.#address = address;
    this.#findAgain = findAgain;
  }

  get address(): Address {
    return this.#address;
  }

  get<Reply>(path: string, reply: z.ZodType<Reply>): Promise<Reply> {
    return this.#send(path, {}, (response) => readJson(response, reply));
  }

  post<Reply>(
    path: string,
    body: unknown,
    reply: z.ZodType<Reply>,
    headers: Record<string, string> = {},
  ): Promise<Reply> {
    return this.change("POST", path, body, reply, headers);
  }

  change<Reply>(
    method: "POST" | "PUT" | "PATCH" | "DELETE",
    path: string,
    body: unknown,
    reply: z.ZodType<Reply>,
    headers: Record<string, string> = {},
  ): Promise<Reply> {
    const init = {
      method,
      body: JSON.stringify(body),
      headers: { "idempotency-key": randomUUID(), ...headers, "content-type": "application/json" },
    };
    return this.#send(path, init, (response) => readJson(response, reply));
  }

  view(id: string): Promise<CourseView> {
    return this.get(`/courses/${encodeURIComponent(id)}`, CourseView);
  }

  /** Posts to one of a course's routes that move it on. */
  steer(id: string, move: "answers" | "plan" | "stop" | "resume" | "refresh", body: unknown): Promise<CourseSummary> {
    return this.post(`/courses/${encodeURIComponent(id)}/${move}`, body, CourseSummary);
  }

  /** The caller's own, newest first, up to the gateway's page. */
  async courses(): Promise<CourseSummary[]> {
    return (await this.get("/courses", CoursePage)).courses.filter(({ sharedBy }) => sharedBy === null);
  }

  archive(id: string): Promise<Uint8Array> {
    return this.#send(`/courses/${id}/archive`, {}, (response) => response.bytes());
  }

  async upload(name: string, files: { path: string; bytes: Buffer }[]): Promise<string> {
    const encoded = files.map(({ path, bytes }) => ({ path, content: bytes.toString("base64"), encoding: "base64" }));
    return (await this.post("/uploads", { name, files: encoded }, z.object({ id: z.string() }))).id;
  }

  /** The course's events after `after`, up to `until`. */
  events(id: string, after: number, until: number): Promise<ProgressEvent[]> {
    return this.#send(`/courses/${id}/events`, { headers: { "last-event-id": String(after) } }, async ({ body }) => {
      const events: ProgressEvent[] = [];
      const frames = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for await (const { data } of frames ?? []) {
        const event = ProgressEvent.parse(JSON.parse(data));
        events.push(event);
        if (event.id >= until) break;
      }
      return events.filter((event) => event.id <= until);
    });
  }

  async #send<Result>(
    path: string,
    init: { method?: string; body?: string; headers?: Record<string, string> },
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    for (let tries = 1; ; tries++) {
      const { url, token } = this.#address;
      try {
        const response = await fetchWithinRate(`${url}/v1${path}`, {
          ...init,
          headers: { ...init.headers, authorization: `Bearer ${token}` },
        });
        if (response.ok) return await read(response);
        const problem = z.object({ detail: z.string() }).safeParse(await response.json().catch(() => undefined));
        const detail = problem.data?.detail ?? `It answered ${response.status}.`;
        if (response.status === 507) throw new NoRoom(detail);
        throw response.status < 500 ? new Refused(response.status, detail) : new Error(detail);
      } catch (error) {
        if (error instanceof Refused || error instanceof NoRoom) throw error;
        if (error instanceof z.ZodError || error instanceof SyntaxError) {
          throw new Error(`${url} did not answer as this release of Coursewright expects.`);
        }
        const cause = error instanceof Error && error.cause ? error.cause : error;
        if (tries === TRIES) throw new Error(`No answer from ${url}: ${messageOf(cause)}`);
        this.#address = await this.#findAgain();
      }
    }
  }
}

async function readJson<Reply>(response: Response, reply: z.ZodType<Reply>): Promise<Reply> {
  return reply.parse(response.status === 204 ? null : await response.json());
}
