import { CourseRequest, Probe } from "@coursewright/contracts";
import { historyOf, type Platform, pendingJobs } from "@coursewright/platform";
import { billOf } from "../../courses/bill.ts";
import { createCourse } from "../../courses/create-course.ts";
import { estimate } from "../../courses/estimate.ts";
import { settleOptions } from "../../courses/settle-options.ts";
import { Accepted, type Api, orEmpty, ownCourse, params } from "../api.ts";
import { sha256 } from "../tokens.ts";

/** Its calls count as groundwork, so they can take 35% of this. */
const CAP_USD = 2;

const ProbeRequest = CourseRequest.pick({ engine: true, model: true, price: true });

/** A probe is a course that is never listed, so that its calls are held, capped and journaled like any other. */
export function probeRoutes(api: Api, platform: Platform): void {
  api.post(
    "/probes",
    {
      schema: {
        operationId: "startProbe",
        summary: "Send each real schema to an engine once",
        body: orEmpty(ProbeRequest),
        response: { 202: Accepted },
      },
    },
    async ({ owner, body }, reply) => {
      const request = CourseRequest.parse({ ...body, request: "A test of the engine", capUsd: CAP_USD });
      const options = await settleOptions(platform, owner, request);
      await estimate(platform, options);
      const claimed = { owner, idempotencyKey: undefined, requestSha256: sha256(JSON.stringify(request)) };
      return reply.code(202).send({ id: await createCourse(platform, options, claimed, "probe.requested") });
    },
  );

  api.get(
    "/probes/:id",
    { schema: { operationId: "getProbe", summary: "What came of a probe", params, response: { 200: Probe } } },
    async (request): Promise<Probe> => {
      const course = await ownCourse(platform, request);
      const done = (await pendingJobs(platform.db, course.id)).length === 0;
      const history = await historyOf(platform.db, course.id);
      const results = history.flatMap((event) => (event.name === "probe.answered" ? event.payload.results : []));
      return { id: course.id, done, results, spentUsd: (await billOf(platform.db, course)).usd };
    },
  );
}
