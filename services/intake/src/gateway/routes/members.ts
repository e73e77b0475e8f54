import { MemberPage, PersonName, Shared, ShareRequest } from "@coursewright/contracts";
import { commitToCourse, type Platform } from "@coursewright/platform";
import { keepPlaceInList } from "../../courses/list-courses.ts";
import { addMembers, membersAfter } from "../../team/members.ts";
import { type Api, NoContent, ownCourse, params, visibleCourse } from "../api.ts";
import { pageOf, pageQuery } from "../page.ts";
import { Problem } from "../problem.ts";

export function memberRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  api.post(
    "/courses/:id/members",
    {
      schema: {
        operationId: "shareCourse",
        summary: "Let these people take the course",
        params,
        body: ShareRequest,
        response: { 200: Shared },
      },
    },
    async (request) => {
      const course = await ownCourse(platform, request);
      return commitToCourse(platform, course, (tx) => addMembers(tx, course, request.body.names));
    },
  );

  api.get(
    "/courses/:id/members",
    {
      schema: {
        operationId: "listMembers",
        summary: "Who is where, and who is stuck",
        params,
        querystring: pageQuery(PersonName),
        response: { 200: MemberPage },
      },
    },
    async (request) => {
      const { id } = await ownCourse(platform, request);
      const { limit, after = "" } = request.query;
      const { page, next } = pageOf(await membersAfter(db, id, after, limit + 1), limit, ({ name }) => name);
      return { members: page, next };
    },
  );

  api.delete(
    "/courses/:id/members/:name",
    {
      schema: {
        operationId: "removeMember",
        summary: "Remove a member, or leave. Their progress is kept",
        params: params.extend({ name: PersonName }),
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const { name } = request.params;
      const { id } = await (name === request.owner ? visibleCourse : ownCourse)(platform, request);
      await keepPlaceInList(db, id, name);
      const gone = await db.query("DELETE FROM members WHERE course_id = $1 AND name = $2 RETURNING 1", [id, name]);
      if (gone.length === 0) throw new Problem(404, `${name} is not a member of this course.`);
      return reply.code(204).send();
    },
  );
}
