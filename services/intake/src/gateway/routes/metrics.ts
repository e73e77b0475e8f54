import { METRICS_TYPE, type Platform, processMetrics, serverMetrics } from "@coursewright/platform";
import type { FastifyInstance } from "fastify";
import { Problem } from "../problem.ts";
import { bytesOf } from "../serve-openapi.ts";

export function metricsRoute(app: FastifyInstance, { db, env, log }: Platform): void {
  // A process with a health port serves its own metrics there, and they must not be counted twice.
  const hasHealthPort = Boolean(env.LEARN_HEALTH_PORT?.trim());
  async function read(): Promise<string> {
    const server = await serverMetrics(db).catch((error: unknown) => {
      log.warn({ err: error }, "could not read the metrics");
      throw new Problem(503, "The database does not answer.");
    });
    return hasHealthPort ? server : `${server}\n${await processMetrics()}`;
  }

  // Anyone may ask, so callers that come together share one reading.
  let reading: Promise<string> | undefined;
  const schema = {
    operationId: "getMetrics",
    summary: "Metrics for Prometheus",
    response: { 200: bytesOf("text/plain") },
  };
  app.get("/metrics", { schema }, async (_, reply) => {
    reading ??= read().finally(() => {
      reading = undefined;
    });
    const metrics = await reading;
    return reply.type(METRICS_TYPE).send(metrics);
  });
}
