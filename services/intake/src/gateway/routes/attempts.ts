import { AttemptRequest, AttemptState } from "@coursewright/contracts";
import { z } from "zod";
import { cancelAttempt, stateOfAttempt, submit } from "../../learning/submissions.ts";
import { Accepted, type Api, learnerOf, NoContent, params, visibleCourse } from "../api.ts";
import type { Learning } from "./learning.ts";

const ofAttempt = params.extend({ attempt: z.uuid() });

export function attemptRoutes(api: Api, { platform, storeOf }: Learning): void {
  api.post(
    "/courses/:id/attempts",
    {
      schema: {
        operationId: "submitAttempt",
        summary: "Run files against the pristine tests",
        params,
        body: AttemptRequest,
        response: { 202: Accepted },
      },
    },
    async (request, reply) => {
      const course = await visibleCourse(platform, request);
      const who = { courseId: course.id, person: request.owner };
      return reply.code(202).send({ id: await submit(platform, course, who, await storeOf(who, "use"), request.body) });
    },
  );

  api.get(
    "/courses/:id/attempts/:attempt",
    {
      schema: {
        operationId: "getAttempt",
        summary: "What came of an attempt",
        params: ofAttempt,
        response: { 200: AttemptState },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      return stateOfAttempt(platform.db, who, await storeOf(who, "read"), request.params.attempt);
    },
  );

  api.delete(
    "/courses/:id/attempts/:attempt",
    {
      schema: {
        operationId: "cancelAttempt",
        summary: "Stop an attempt that is waiting or running",
        params: ofAttempt,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await cancelAttempt(platform.db, await learnerOf(platform, request), request.params.attempt);
      return reply.code(204).send();
    },
  );
}
