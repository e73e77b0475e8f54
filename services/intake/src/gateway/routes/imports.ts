import { CourseRequest, CourseSummary } from "@coursewright/contracts";
import { defaultEngine } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { buildHistory } from "../../courses/build-history.ts";
import { importCourse } from "../../courses/import-course.ts";
import { summaryOf } from "../../courses/view.ts";
import type { Laptop } from "../../learning/laptop.ts";
import { type Api, type CourseCall, operatorOnly, visibleCourse } from "../api.ts";
import { Problem } from "../problem.ts";

/** What the tutor may spend on it, until its owner raises that. */
const CAP_USD = 5;
/** These need the drafts and the research that only the server that built a course has. */
const NEED_THE_BUILD = ["reportLesson", "refreshCourse", "shareCourse"];

export function importRoutes(api: Api, platform: Platform, laptop: Laptop): void {
  api.addHook("preHandler", async (request) => {
    if (!NEED_THE_BUILD.includes(request.routeOptions.schema?.operationId ?? "")) return;
    const { id } = await visibleCourse(platform, request as CourseCall);
    if ((await buildHistory(platform.db, id))[0]?.name === "course.imported") {
      throw new Problem(409, "This course was built elsewhere, and only there can it be changed or shared.");
    }
  });

  api.post(
    "/imports",
    {
      onRequest: operatorOnly,
      schema: {
        operationId: "importCourse",
        summary: "Take in the folder that this machine has for a course that was built elsewhere",
        body: z.strictObject({ id: z.uuid() }),
        response: { 200: CourseSummary },
      },
    },
    async ({ body: { id } }) => {
      const folder = await laptop.folderOf(id);
      if (!folder) throw new Problem(404, "This machine has no folder of that course.");
      const request = CourseRequest.parse({ request: folder.manifest.request, skipQuestions: true });
      // A replayed course is one with no model.
      await importCourse(platform, folder, {
        ...request,
        engine: defaultEngine(platform.env) ?? "replay",
        capUsd: CAP_USD,
      });
      return summaryOf(platform.db, id, request.request);
    },
  );
}
