import { isReady, type Platform } from "@coursewright/platform";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { Problem } from "../problem.ts";

const Ok = z.object({ status: z.literal("ok") });

export function healthRoutes(app: FastifyInstance, platform: Platform, instance: string): void {
  const alive = { 200: Ok.extend({ instance: z.string() }) };
  app.get(
    "/healthz",
    { schema: { operationId: "getHealth", summary: "Whether the gateway runs", response: alive } },
    async () => ({ status: "ok", instance }),
  );
  app.get(
    "/readyz",
    {
      schema: {
        operationId: "getReadiness",
        summary: "Whether the bus and the database answer",
        response: { 200: Ok },
      },
    },
    async () => {
      if (!(await isReady(platform))) throw new Problem(503, "The bus or the database does not answer.");
      return { status: "ok" };
    },
  );
}
