import { CourseRequest, CourseSummary, Estimate } from "@coursewright/contracts";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { createCourse, earlierCourse } from "../../courses/create-course.ts";
import { estimate } from "../../courses/estimate.ts";
import { settleOptions } from "../../courses/settle-options.ts";
import { summaryOf } from "../../courses/view.ts";
import type { Api } from "../api.ts";
import { IdempotencyKey } from "../take-once.ts";
import { sha256 } from "../tokens.ts";

const headers = z.looseObject({ "idempotency-key": IdempotencyKey.optional() });

export function createRoutes(api: Api, platform: Platform): void {
  api.post(
    "/estimates",
    {
      schema: {
        operationId: "estimateCourse",
        summary: "What a course would cost, with no model call",
        body: CourseRequest,
        response: { 200: Estimate },
      },
    },
    async ({ owner, body }) => estimate(platform, await settleOptions(platform, owner, body)),
  );

  api.post(
    "/courses",
    {
      schema: {
        operationId: "createCourse",
        summary: "Start a course",
        body: CourseRequest,
        headers,
        response: { 202: CourseSummary },
      },
    },
    async (request, reply) => {
      const { owner, body } = request;
      const claimed = {
        owner,
        idempotencyKey: request.headers["idempotency-key"],
        requestSha256: sha256(JSON.stringify(body)),
      };
      let id = await earlierCourse(platform.db, claimed);
      if (id === undefined) {
        const options = await settleOptions(platform, owner, body);
        await estimate(platform, options);
        id = await createCourse(platform, options, claimed, "course.requested");
      }
      const summary = await summaryOf(platform.db, id, body.request);
      return reply.code(202).header("location", `/v1/courses/${id}`).send(summary);
    },
  );
}
