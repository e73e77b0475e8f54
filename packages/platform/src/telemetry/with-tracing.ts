import type { ServiceName } from "@coursewright/contracts";
import type { Bus } from "../bus/bus.ts";
import type { Platform } from "../platform.ts";
import { continueTrace, inSpan } from "./span.ts";
import { tracingSettings } from "./tracing-settings.ts";

const ASK_AGAIN = ["wait", "later"];

/** Gives a service its tracer, and a span for each request that it answers. With no collector set, nothing is loaded. */
export async function withTracing(platform: Platform, service: ServiceName): Promise<Platform> {
  const settings = tracingSettings(platform.env);
  if (!settings) return platform;
  const { openTracer } = await import("./open-tracer.ts");
  const tracer = await openTracer(settings, service, platform.log.child({ service }));

  const respond: Bus["respond"] = (name, answer) =>
    platform.bus.respond(name, (body, traceparent) =>
      continueTrace(tracer, traceparent, () =>
        inSpan({ name, kind: "server", attributes: {} }, async (span) => {
          const reply = await answer(body, traceparent);
          const outcome = "outcome" in reply ? reply.outcome : undefined;
          span.set({ "coursewright.outcome": outcome });
          if (outcome && ASK_AGAIN.includes(outcome)) span.dropUnlessParent();
          return reply;
        }),
      ),
    );
  return { ...platform, tracer, bus: { ...platform.bus, respond } };
}
