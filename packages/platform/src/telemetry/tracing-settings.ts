import { z } from "zod";
import { type Env, setting, wholeSetting } from "../setting.ts";

export interface TracingSettings {
  url: string;
  protocol: "http/protobuf" | "http/json";
  /** The share of courses that are traced, from 0 to 1. */
  share: number;
  delayMs: number;
}

const Url = z.url({ protocol: /^https?$/, error: "it must start with http:// or https://" });
const Protocol = z.enum(["http/protobuf", "http/json"], "it must be http/protobuf or http/json");
const Sampler = z
  .string()
  .transform((name) => name.toLowerCase().replace(/^parentbased_/, ""))
  .pipe(z.enum(["always_on", "always_off", "traceidratio"], "it must be always_on, always_off or traceidratio"));
const SHARE = "it must be a number from 0 to 1";
const Share = z.coerce.number(SHARE).min(0, SHARE).max(1, SHARE);
const Lower = z.string().toLowerCase();

/** OpenTelemetry's own variables. Tracing is off unless they name a collector. */
export function tracingSettings(env: Env): TracingSettings | undefined {
  if (setting(env, "OTEL_SDK_DISABLED", Lower) === "true") return undefined;
  if (
    setting(env, "OTEL_TRACES_EXPORTER", Lower)
      ?.split(/\s*,\s*/)
      .includes("otlp") === false
  )
    return undefined;
  const url =
    setting(env, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", Url) ??
    setting(env, "OTEL_EXPORTER_OTLP_ENDPOINT", Url)?.replace(/\/?$/, "/v1/traces");
  if (url === undefined) return undefined;

  const sampler = setting(env, "OTEL_TRACES_SAMPLER", Sampler);
  if (sampler === "always_off") return undefined;
  return {
    url,
    protocol:
      setting(env, "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", Protocol) ??
      setting(env, "OTEL_EXPORTER_OTLP_PROTOCOL", Protocol) ??
      "http/protobuf",
    share: sampler === "traceidratio" ? (setting(env, "OTEL_TRACES_SAMPLER_ARG", Share) ?? 1) : 1,
    delayMs: wholeSetting(env, "OTEL_BSP_SCHEDULE_DELAY", 3_600_000) ?? 5000,
  };
}
