import { lessonsOf, Shelf, UsageError } from "@coursewright/contracts";
import { progressIn, timelineOf } from "@coursewright/learning";
import { artifactsOf } from "@coursewright/platform";
import { z } from "zod";
import { listCourses } from "../../courses/list-courses.ts";
import type { Api } from "../api.ts";
import { pageQuery } from "../page.ts";
import type { Learning } from "./learning.ts";

export function shelfRoute(api: Api, { platform: { db }, storeOf }: Learning): void {
  api.get(
    "/shelf",
    {
      schema: {
        operationId: "getShelf",
        summary: "The caller's courses, each with its title and how far they are in it",
        querystring: pageQuery(z.uuid()),
        response: { 200: Shelf },
      },
    },
    async ({ owner: person, query }) => {
      const page = await listCourses(db, person, query.limit, query.after);
      const courses: Shelf["courses"] = [];
      for (const course of page.courses) {
        const plan = (await artifactsOf(db, course.id).latest("approved-plan"))?.value.plan;
        const store = await storeOf({ courseId: course.id, person }, "read");
        const log = timelineOf(await store.log());
        // Until its outline is accepted, a course has no lessons to be in.
        const lessons = await store
          .lessons()
          .catch((error: unknown) => (error instanceof UsageError ? [] : Promise.reject(error)));
        courses.push({
          ...course,
          title: plan?.title ?? null,
          lessons: plan ? lessonsOf(plan).length : 0,
          done: lessons.filter((lesson) => progressIn(lesson, log).done).length,
          failed: lessons.filter(({ state }) => state === "failed").length,
        });
      }
      return { courses, next: page.next };
    },
  );
}
