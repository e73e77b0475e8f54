import { commitToCourse, type Platform } from "@coursewright/platform";
import { keepPlaceInList } from "../../courses/list-courses.ts";
import { type Api, NoContent, ownCourse, params } from "../api.ts";

/**
 * Everything of the course's goes with its row, but for its holds, which budgets and the day's cap still count. A job
 * that is running loses its inbox row, so it commits nothing, and the meter grants it no further call.
 */
export function deleteRoutes(api: Api, platform: Platform): void {
  api.delete(
    "/courses/:id",
    {
      schema: {
        operationId: "deleteCourse",
        summary: "Delete a course, with everyone's progress in it",
        params,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const course = await ownCourse(platform, request);
      await commitToCourse(platform, course, async (tx) => {
        await keepPlaceInList(tx, course.id);
        await tx.query("DELETE FROM courses WHERE id = $1", [course.id]);
      });
      return reply.code(204).send();
    },
  );
}
