import { DeadLetterPage } from "@coursewright/contracts";
import { discardDeadLetter, listDeadLetters, type Platform, retryDeadLetter } from "@coursewright/platform";
import { z } from "zod";
import { type Api, NoContent, operatorOnly as onRequest } from "../api.ts";
import { pageOf, pageQuery } from "../page.ts";
import { Problem } from "../problem.ts";

const LetterId = z.string().regex(/^\d{1,15}$/, "must be a dead letter's number");
const params = z.object({ id: LetterId });

function noSuchLetter(id: string): Problem {
  return new Problem(404, `There is no dead letter ${id}.`);
}

export function deadLetterRoutes(api: Api, platform: Platform): void {
  api.get(
    "/dead-letters",
    {
      onRequest,
      schema: {
        operationId: "listDeadLetters",
        summary: "The jobs and messages that were given up on, oldest first",
        querystring: pageQuery(LetterId),
        response: { 200: DeadLetterPage },
      },
    },
    async ({ query: { limit, after = "0" } }) => {
      const letters = await listDeadLetters(platform.db, Number(after), limit + 1);
      const { page, next } = pageOf(letters, limit, ({ id }) => String(id));
      return { deadLetters: page, next };
    },
  );

  api.post(
    "/dead-letters/:id/retry",
    {
      onRequest,
      schema: {
        operationId: "retryDeadLetter",
        summary: "Run it again, with the other dead and parked jobs of its course",
        params,
        response: { 204: NoContent },
      },
    },
    async ({ params: { id } }, reply) => {
      const outcome = await retryDeadLetter(platform, Number(id));
      if (outcome === "unknown") throw noSuchLetter(id);
      if (outcome !== "retried") throw new Problem(409, outcome.refusal);
      return reply.code(204).send();
    },
  );

  api.delete(
    "/dead-letters/:id",
    {
      onRequest,
      schema: {
        operationId: "discardDeadLetter",
        summary: "Take it off the list",
        params,
        response: { 204: NoContent },
      },
    },
    async ({ params: { id } }, reply) => {
      if (!(await discardDeadLetter(platform.db, Number(id)))) throw noSuchLetter(id);
      return reply.code(204).send();
    },
  );
}
