import {
  BudgetUsd,
  NewToken,
  OPERATOR,
  Person,
  PersonName,
  ServerCoursePage,
  TokenPage,
  TokenRequest,
  toMicros,
} from "@coursewright/contracts";
import { type Platform, wakeJobs } from "@coursewright/platform";
import { z } from "zod";
import { coursesAfter } from "../../courses/all-courses.ts";
import { peopleAfter, personNamed } from "../../team/people.ts";
import { type Api, operatorOnly as onRequest } from "../api.ts";
import { pageOf, pageQuery } from "../page.ts";
import { Problem } from "../problem.ts";
import { newToken, sha256 } from "../tokens.ts";

const params = z.object({ name: PersonName });

/** A token's name is the person: it owns their courses and their spending, whatever becomes of the token. */
export function tokenRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  async function change(name: string, changes: string, values: unknown[]): Promise<Person> {
    if (name === OPERATOR) {
      throw new Problem(409, "The operator has no budget, and their token is replaced by setting LEARN_TOKEN.");
    }
    await db.query(`UPDATE tokens SET ${changes} WHERE name = $1`, [name, ...values]);
    return personNamed(db, name);
  }

  api.get(
    "/me",
    { schema: { operationId: "getMe", summary: "The caller's name and budget", response: { 200: Person } } },
    ({ owner }) => personNamed(db, owner),
  );

  api.post(
    "/tokens",
    {
      onRequest,
      schema: {
        operationId: "createToken",
        summary: "Make a person's token, which is shown only here",
        body: TokenRequest,
        response: { 201: NewToken },
      },
    },
    async ({ body: { name, budgetUsd } }, reply) => {
      const token = newToken();
      const made = await db.query(
        "INSERT INTO tokens (name, sha256, budget_micros) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1",
        [name, sha256(token), toMicros(budgetUsd)],
      );
      if (made.length === 0) {
        throw new Problem(409, `The name ${name} is taken. To give that person a new token: learn token renew ${name}`);
      }
      return reply.code(201).send({ ...(await personNamed(db, name)), token });
    },
  );

  api.get(
    "/tokens",
    {
      onRequest,
      schema: {
        operationId: "listTokens",
        summary: "Everyone's budget and spending, by name",
        querystring: pageQuery(PersonName),
        response: { 200: TokenPage },
      },
    },
    async ({ query: { limit, after = "" } }) => {
      const { page, next } = pageOf(await peopleAfter(db, after, limit + 1), limit, ({ name }) => name);
      return { tokens: page, next };
    },
  );

  api.get(
    "/server/courses",
    {
      onRequest,
      schema: {
        operationId: "listServerCourses",
        summary: "Everyone's courses, by id, with nothing of their content",
        querystring: pageQuery(z.uuid()),
        response: { 200: ServerCoursePage },
      },
    },
    async ({ query: { limit, after } }) => {
      const { page, next } = pageOf(await coursesAfter(db, after, limit + 1), limit, ({ id }) => id);
      return { courses: page, next };
    },
  );

  api.patch(
    "/tokens/:name",
    {
      onRequest,
      schema: {
        operationId: "changeBudget",
        summary: "Change a person's budget",
        params,
        body: z.strictObject({ budgetUsd: BudgetUsd }),
        response: { 200: Person },
      },
    },
    (request) => change(request.params.name, "budget_micros = $2", [toMicros(request.body.budgetUsd)]),
  );

  api.delete(
    "/tokens/:name",
    {
      onRequest,
      schema: {
        operationId: "revokeToken",
        summary: "Revoke a token, and end that person's jobs",
        params,
        response: { 200: Person },
      },
    },
    async ({ params: { name } }) => {
      const person = await change(name, "revoked_at = coalesce(revoked_at, now())", []);
      // Each is parked as it starts.
      await wakeJobs(platform, { person: name });
      return person;
    },
  );

  api.post(
    "/tokens/:name/renew",
    {
      onRequest,
      schema: {
        operationId: "renewToken",
        summary: "Replace a lost or revoked token. The person keeps their courses and their spending",
        params,
        response: { 200: NewToken },
      },
    },
    async (request) => {
      const token = newToken();
      return { ...(await change(request.params.name, "sha256 = $2, revoked_at = NULL", [sha256(token)])), token };
    },
  );
}
