import { STATUS_CODES } from "node:http";
import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { ProblemBody } from "./problem.ts";

interface Operation {
  operationId?: string;
  security?: object[];
  requestBody?: { required?: boolean };
  responses: Record<string, object>;
  "x-optional-body"?: boolean;
}

const content = { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } };
const RESPONSES = {
  Unauthorized: { description: "The token is missing, wrong or revoked.", content },
  TooManyRequests: {
    description: "A limit on rate is reached.",
    headers: { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" as const } } },
    content,
  },
  Problem: { description: "A refusal or a failure. `detail` names the cause.", content },
};

function refer(name: keyof typeof RESPONSES): object {
  return { $ref: `#/components/responses/${name}` };
}

/** Adds what is true of every route, so that none has to say it. */
function complete(path: string, operation: Operation): void {
  for (const [status, response] of Object.entries(operation.responses)) {
    Object.assign(response, { description: STATUS_CODES[status] ?? status });
  }
  if (operation.requestBody) operation.requestBody.required = !operation["x-optional-body"];
  delete operation["x-optional-body"];
  operation.responses.default = refer("Problem");
  if (!path.startsWith("/v1/")) operation.security = [];
  else Object.assign(operation.responses, { 401: refer("Unauthorized"), 429: refer("TooManyRequests") });
}

/** For a response that is not JSON. */
export function bytesOf<Type extends string>(type: Type): { content: Record<Type, { schema: z.ZodUnknown }> } {
  return { content: { [type]: { schema: z.unknown() } } as Record<Type, { schema: z.ZodUnknown }> };
}

/** Describes each route that is added after this, from the zod schemas that it was declared with. */
export async function serveOpenApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Coursewright", version: "1", description: "Builds learn-by-doing courses from official docs." },
      security: [{ token: [] }],
      components: {
        securitySchemes: { token: { type: "http", scheme: "bearer" } },
        schemas: { Problem: z.toJSONSchema(ProblemBody, { target: "openapi-3.0" }) as object },
        responses: RESPONSES,
      },
    },
    transform(route) {
      const { schema, url } = jsonSchemaTransform(route);
      const body = route.schema?.body;
      const isOptional = body instanceof z.ZodType && body.safeParse(undefined).success;
      return { url, schema: { ...schema, ...(isOptional ? { "x-optional-body": true } : {}) } };
    },
    transformObject(document) {
      const described = "openapiObject" in document ? document.openapiObject : {};
      for (const [path, operations] of Object.entries(described.paths ?? {})) {
        for (const operation of Object.values(operations ?? {})) complete(path, operation as Operation);
      }
      return described;
    },
  });
  const schema = { operationId: "getOpenApi", summary: "This document", response: { 200: z.looseObject({}) } };
  app.get("/openapi.json", { schema }, async () => app.swagger());
}
