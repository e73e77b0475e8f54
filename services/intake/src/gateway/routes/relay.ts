import { LIMITS, RelayRequest, Role } from "@coursewright/contracts";
import { answerRelayRequest, leaseRelayRequest } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { type Api, NoContent, orEmpty, params } from "../api.ts";
import { Problem } from "../problem.ts";

const Wanted = z.strictObject({ roles: z.array(Role).min(1).max(10).optional(), courseId: z.uuid().optional() });
const Reply = z.strictObject({ text: z.string().min(1).max(LIMITS.replyBytes) });

export function relayRoutes(api: Api, platform: Platform): void {
  api.post(
    "/relay/next",
    {
      schema: {
        operationId: "leaseRelayRequest",
        summary: "Lease the oldest open request among the caller's own courses",
        body: orEmpty(Wanted),
        response: { 200: RelayRequest, 204: NoContent },
      },
    },
    async ({ owner, body: { roles, courseId } }, reply) => {
      const request = await leaseRelayRequest(platform.db, { owner, roles, courseId });
      return request ?? reply.code(204).send();
    },
  );

  api.post(
    "/relay/:id/answer",
    {
      schema: {
        operationId: "answerRelayRequest",
        summary: "Answer a relayed request",
        params,
        body: Reply,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      const outcome = z.uuid().safeParse(id).success
        ? await answerRelayRequest(platform, request.owner, id, request.body.text)
        : "unknown";
      if (outcome === "unknown") throw new Problem(404, "There is no such request.");
      if (outcome === "answered") throw new Problem(409, "That request has its answer already.");
      return reply.code(204).send();
    },
  );
}
