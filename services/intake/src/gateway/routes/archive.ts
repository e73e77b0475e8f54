import { packCourse, slug } from "@coursewright/course";
import { z } from "zod";
import { filesWithWork } from "../../courses/archive.ts";
import { shippedCourse } from "../../learning/shipped-course.ts";
import { type Api, params } from "../api.ts";
import { Problem } from "../problem.ts";
import { bytesOf } from "../serve-openapi.ts";
import type { Learning } from "./learning.ts";

export function archiveRoute(api: Api, { platform, storeFor }: Learning): void {
  api.get(
    "/courses/:id/archive",
    {
      schema: {
        operationId: "getArchive",
        summary: "The course folder so far, with the caller's progress and files, as a gzipped tar",
        params,
        querystring: z.object({ folder: z.literal("true").optional().describe("Puts it all in one top folder.") }),
        response: { 200: bytesOf("application/gzip") },
      },
    },
    async (request, reply) => {
      const store = await storeFor(request, "read");
      const shipped = await shippedCourse(platform.db, request.courseId, request.owner);
      if (!shipped) throw new Problem(409, "The course has no accepted outline yet, or was built elsewhere.");
      const top = request.query.folder && slug(shipped.manifest.subject, "course");
      return reply
        .type("application/gzip")
        .header("content-disposition", `attachment; filename="${top ?? request.courseId}.tar.gz"`)
        .send(await packCourse(await filesWithWork(shipped, store), top));
    },
  );
}
