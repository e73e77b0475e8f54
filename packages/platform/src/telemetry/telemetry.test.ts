import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startCollector } from "@coursewright/testkit";
import { startTestbed, type TestCourse, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, describe, expect, onTestFinished, test } from "vitest";
import type { Env } from "../setting.ts";
import type { Job } from "../work/job.ts";
import { GiveUp, Park, Postpone } from "../work/outcomes.ts";
import { on, type Service } from "../work/service.ts";
import { processMetrics, startCounting } from "./process-metrics.ts";
import { serverMetrics } from "./server-metrics.ts";
import { tracingSettings } from "./tracing-settings.ts";

const bed = await startTestbed();
const collector = await startCollector();
afterEach(async () => {
  await bed.reset();
  collector.requests.length = 0;
});
afterAll(() => Promise.all([bed.close(), collector.close()]));

const TRACED = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url };
const AS_JSON = { ...TRACED, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };

function intake(handle: (job: Job) => Promise<unknown> = async () => {}): Service {
  return { name: "intake", slots: 1, handlers: [on("course.requested", async (_, job) => void (await handle(job)))] };
}

async function requested(wishes = {}): Promise<TestCourse> {
  const course = await bed.createCourse(wishes);
  await course.publish("course.requested", {});
  return course;
}

/** Spans are sent in batches, and the last when the service stops. */
async function runOnce(service: Service, env: Env): Promise<TestCourse> {
  const replica = await bed.run([service], env);
  const course = await requested();
  await course.idle();
  await replica.stop();
  return course;
}

describe("tracing", () => {
  test("sends protobuf by default", async () => {
    const { traceId } = await runOnce(intake(), TRACED);
    expect(collector.requests).toMatchObject([
      { path: "/v1/traces", headers: { "content-type": "application/x-protobuf" } },
    ]);
    expect(collector.requests[0]?.body.toString("hex")).toContain(traceId);
  });

  test("marks a failed run without its message, and leaves out one that only waited", async () => {
    const errors = [new Postpone("Later."), new Error("The page said: hunter2"), new GiveUp("The model said: hunter2")];
    await runOnce(
      intake(() => Promise.reject(errors.shift())),
      AS_JSON,
    );
    expect(collector.spans()).toMatchObject([
      { name: "process course.requested", status: { code: 2 }, attributes: { "error.type": "retried" } },
      { name: "process course.requested", status: { code: 2 }, attributes: { "error.type": "dead" } },
    ]);
    expect(collector.requests.map(({ body }) => body.toString()).join()).not.toContain("hunter2");
  });

  test("sends nothing of a course that the sampler leaves out", async () => {
    await runOnce(intake(), {
      ...AS_JSON,
      OTEL_TRACES_SAMPLER: "parentbased_traceidratio",
      OTEL_TRACES_SAMPLER_ARG: "0",
    });
    expect(collector.requests).toEqual([]);
  });

  test("with a collector that refuses the spans, builds go on and the log says so", async () => {
    const course = await runOnce(
      intake(async (job) => job.publish("course.ready", {})),
      { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/elsewhere` },
    );
    expect(await course.idle()).toMatchObject({ status: "ready" });
    await until("it is logged", () => bed.logs.some(({ msg }) => msg === "could not send spans"));
  });

  test.each([
    {},
    { OTEL_EXPORTER_OTLP_ENDPOINT: " " },
    { ...TRACED, OTEL_SDK_DISABLED: "TRUE" },
    { ...TRACED, OTEL_TRACES_EXPORTER: "none" },
    { ...TRACED, OTEL_TRACES_SAMPLER: "always_off" },
  ])("is off with %j", (env) => {
    expect(tracingSettings(env)).toBeUndefined();
  });

  test("takes a traces endpoint as it stands, and adds the path to a general one", () => {
    const general = { OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/otlp/` };
    expect(tracingSettings(general)?.url).toBe(`${collector.url}/otlp/v1/traces`);
    expect(tracingSettings({ ...general, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: collector.url })?.url).toBe(collector.url);
  });

  test.each([
    ["OTEL_EXPORTER_OTLP_ENDPOINT", "localhost:4318"],
    ["OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"],
    ["OTEL_TRACES_SAMPLER", "xray"],
    ["OTEL_TRACES_SAMPLER_ARG", "50"],
  ])("refuses %s=%s", (name, value) => {
    const env = { ...TRACED, OTEL_TRACES_SAMPLER: "traceidratio", [name]: value };
    expect(() => tracingSettings(env)).toThrow(`${name} is not valid: it must`);
  });

  test("loads no telemetry library while it is off", async () => {
    const script = `
      import { registerHooks } from "node:module";
      registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
      await import("../index.ts");
      await (await import("./with-tracing.ts")).withTracing({ env: {} }, "intake");`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
      cwd: import.meta.dirname,
    });
    expect(stdout).toContain("pino");
    expect(stdout).not.toMatch(/opentelemetry|prom-client/);
  });
});

describe("metrics", () => {
  function sampleOf(metrics: string, sample: string): number {
    return Number(
      metrics
        .split("\n")
        .find((line) => line.startsWith(`coursewright_${sample} `))
        ?.split(" ")[1] ?? Number.NaN,
    );
  }

  test("count the jobs that wait, run, are parked and are dead, by service and lane", async () => {
    const errors = [new Park("Fix the key."), new GiveUp("No.")];
    const finish = Promise.withResolvers<void>();
    onTestFinished(() => finish.resolve());
    let started = 0;
    await bed.run([intake(() => (++started > 2 ? finish.promise : Promise.reject(errors.shift())))]);
    await (await requested()).idle();
    await (await requested()).idle();
    await requested();
    await until("the third job runs", () => started === 3);
    const waiting = [await requested({ lane: "batch", owner: "ada" }), await requested({ lane: "batch" })];
    await bed.db.query("UPDATE outbox SET created_at = now() - interval '1 hour' WHERE course_id = $1", [
      waiting[0]?.id,
    ]);

    const metrics = await serverMetrics(bed.db).finally(finish.resolve);
    const [interactive, batch] = ["interactive", "batch"].map((lane) => `{service="intake",lane="${lane}"}`);
    const expected = {
      [`queue_depth${batch}`]: 2,
      [`queue_depth${interactive}`]: 0,
      'queue_depth{service="teacher",lane="batch"}': 0,
      [`jobs_running${interactive}`]: 1,
      [`jobs_parked${interactive}`]: 1,
      'dead_letters{service="intake"}': 1,
    };
    for (const [sample, value] of Object.entries(expected)) expect(sampleOf(metrics, sample), sample).toBe(value);
    expect(sampleOf(metrics, `queue_oldest_seconds${batch}`)).toBeGreaterThanOrEqual(3600);
    expect(metrics).not.toMatch(/\bada\b|operator|[0-9a-f]{8}-/);
  });

  test("time each run of a job, by its outcome", async () => {
    await startCounting();
    const runs = async (outcome: string): Promise<number> => {
      const labels = `service="intake",event="course.requested",lane="interactive",outcome="${outcome}"`;
      return sampleOf(await processMetrics(), `job_duration_seconds_count{${labels}}`) || 0;
    };
    const before = { retried: await runs("retried"), done: await runs("done") };
    let tries = 0;
    await runOnce(
      intake(async () => ++tries > 2 || Promise.reject(new Error("Not yet."))),
      {},
    );
    expect([(await runs("retried")) - before.retried, (await runs("done")) - before.done]).toEqual([2, 1]);
  });
});
