import { AsyncLocalStorage } from "node:async_hooks";

/** Names, ids and counts. Never text from a user, a page or a model, and never an error's message, which may quote one. */
export type Attributes = Record<string, string | number | boolean | undefined>;

export interface SpanStart {
  name: string;
  kind: "internal" | "consumer" | "client" | "server";
  attributes: Attributes;
}

export interface OpenSpan {
  traceparent: string;
  end(attributes: Attributes, failure: string | undefined): void;
}

/** One service's way to the collector. */
export interface Tracer {
  start(span: SpanStart, traceparent: string): OpenSpan;
  /** Records the span that has no parent, with the ids in `traceparent`. */
  root(span: SpanStart, traceparent: string): void;
  /** Sends what is left. It never throws. */
  close(): Promise<void>;
}

export interface Span {
  set(attributes: Attributes): void;
  /** Marks the span as failed, by a word for the kind of failure. A throw does so too. */
  fail(kind: string): void;
  /** Leaves out a span that only found that it must wait, since such tries repeat several times a second. */
  dropUnlessParent(): void;
}

interface Place {
  tracer: Tracer;
  traceparent: string;
  isParent: boolean;
}

/** A wait that took this long is worth seeing, and its request may yet get a span from the service that was slow. */
const SLOW_MS = 5000;
const places = new AsyncLocalStorage<Place>();
const UNTRACED: Span = { set() {}, fail() {}, dropUnlessParent() {} };

/** Makes the spans that `work` opens children of `traceparent`, which came with an event or a request. */
export function continueTrace<Result>(
  tracer: Tracer | undefined,
  traceparent: string | undefined,
  work: () => Result,
): Result {
  return tracer && traceparent ? places.run({ tracer, traceparent, isParent: false }, work) : work();
}

/** Runs `work` in a child of the current span. Outside a trace, it only runs `work`. */
export async function inSpan<Result>(start: SpanStart, work: (span: Span) => Promise<Result>): Promise<Result> {
  const parent = places.getStore();
  if (!parent) return work(UNTRACED);
  parent.isParent = true;
  const open = parent.tracer.start(start, parent.traceparent);
  const place: Place = { tracer: parent.tracer, traceparent: open.traceparent, isParent: false };
  const attributes: Attributes = {};
  let failure: string | undefined;
  let isIdle = false;
  const startedAt = performance.now();
  const span: Span = {
    set: (more) => void Object.assign(attributes, more),
    fail(kind) {
      failure = kind;
    },
    dropUnlessParent() {
      isIdle = true;
    },
  };
  try {
    return await places.run(place, work, span);
  } catch (error) {
    failure ??= error instanceof Error ? error.name : "Error";
    throw error;
  } finally {
    if (!isIdle || place.isParent || performance.now() - startedAt > SLOW_MS) open.end(attributes, failure);
  }
}

export function currentTraceparent(): string | undefined {
  return places.getStore()?.traceparent;
}

/** The root's id follows from the trace's, so any replica can name it as a parent. */
export function rootTraceparent(traceId: string): string {
  return `00-${traceId}-${traceId.slice(0, 16)}-01`;
}
