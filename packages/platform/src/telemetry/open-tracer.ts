import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, type ServiceName } from "@coursewright/contracts";
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, TraceFlags, trace } from "@opentelemetry/api";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import {
  BatchSpanProcessor,
  RandomIdGenerator,
  type SpanExporter,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from "@opentelemetry/sdk-trace";
import type { Logger } from "../log.ts";
import type { Tracer } from "./span.ts";
import type { TracingSettings } from "./tracing-settings.ts";

const KINDS = {
  internal: SpanKind.INTERNAL,
  consumer: SpanKind.CONSUMER,
  client: SpanKind.CLIENT,
  server: SpanKind.SERVER,
};
/** A collector that is down must not hold up a shutdown. */
const LAST_SEND_MS = 3000;

function idsOf(traceparent: string): { traceId: string; spanId: string } {
  const [, traceId = "", spanId = ""] = traceparent.split("-");
  return { traceId, spanId };
}

/** The exporter reads its headers, time-out, compression and certificates from the process's own variables. */
async function openExporter({ url, protocol }: TracingSettings, log: Logger): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === "http/json"
    ? import("@opentelemetry/exporter-trace-otlp-http")
    : import("@opentelemetry/exporter-trace-otlp-proto"));
  const exporter = new OTLPTraceExporter({ url });
  let wasFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !wasFailing) log.warn({ reason: messageOf(result.error) }, "could not send spans");
        wasFailing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

/** Only this file loads OpenTelemetry. It registers nothing globally, so services in one process keep their own names. */
export async function openTracer(settings: TracingSettings, service: ServiceName, log: Logger): Promise<Tracer> {
  const random = new RandomIdGenerator();
  let rootIds: ReturnType<typeof idsOf> | undefined;
  const own = {
    "service.name": service,
    "service.namespace": "coursewright",
    "service.instance.id": `${hostname()}/${process.pid}`,
  };
  const provider = new TracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes(own))
      .merge(detectResources({ detectors: [envDetector] })),
    // Decided by the trace's id alone, so every service keeps the same courses.
    sampler: new TraceIdRatioBasedSampler(settings.share),
    idGenerator: {
      generateTraceId: () => rootIds?.traceId ?? random.generateTraceId(),
      generateSpanId: () => rootIds?.spanId ?? random.generateSpanId(),
    },
    spanProcessors: [
      new BatchSpanProcessor({ exporter: await openExporter(settings, log), scheduledDelayMillis: settings.delayMs }),
    ],
  });
  const tracer = provider.getTracer("coursewright");

  return {
    start({ name, kind, attributes }, traceparent) {
      const parent = trace.setSpanContext(ROOT_CONTEXT, { ...idsOf(traceparent), traceFlags: TraceFlags.SAMPLED });
      const span = tracer.startSpan(name, { kind: KINDS[kind], attributes }, parent);
      const { traceId, spanId } = span.spanContext();
      return {
        traceparent: `00-${traceId}-${spanId}-01`,
        end(more, failure) {
          span.setAttributes({ ...more, "error.type": failure });
          if (failure !== undefined) span.setStatus({ code: SpanStatusCode.ERROR });
          span.end();
        },
      };
    },
    root({ name, kind, attributes }, traceparent) {
      rootIds = idsOf(traceparent);
      const span = tracer.startSpan(name, { kind: KINDS[kind], attributes }, ROOT_CONTEXT);
      rootIds = undefined;
      span.end();
    },
    close: () => Promise.race([provider.shutdown().catch(() => {}), sleep(LAST_SEND_MS, undefined, { ref: false })]),
  };
}
