import { commitToCourse, type Platform } from "@coursewright/platform";
import { z } from "zod";
import { keepPlaceInList } from "../../courses/list-courses.ts";
import { deleteUploadsOf } from "../../courses/upload-users.ts";
import type { Laptop } from "../../learning/laptop.ts";
import { type Api, governedCourse, NoContent, params } from "../api.ts";

/**
 * Everything of the course's goes with its row, but for its holds, which budgets and the day's cap still count. A job
 * that is running loses its inbox row, so it commits nothing, and the meter grants it no further call.
 */
export function deleteRoutes(api: Api, platform: Platform, laptop: Laptop | undefined): void {
  api.delete(
    "/courses/:id",
    {
      schema: {
        operationId: "deleteCourse",
        summary: "Delete a course, with everyone's progress in it",
        params,
        querystring: z.object({
          uploads: z.literal("true").optional().describe("Also deletes its uploads, unless another course uses them."),
        }),
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const course = await governedCourse(platform, request);
      await commitToCourse(platform, course, async (tx) => {
        await keepPlaceInList(tx, course.id);
        await tx.query("DELETE FROM courses WHERE id = $1", [course.id]);
        if (request.query.uploads) await deleteUploadsOf(tx, course);
      });
      await laptop?.forget(course.id);
      return reply.code(204).send();
    },
  );
}
