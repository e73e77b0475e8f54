import { Attempt } from "@coursewright/course";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { mergeProgress, ProgressUpload, progressLog, storedAttempts } from "../../learning/progress-log.ts";
import { type Api, learnerOf, params } from "../api.ts";
import { logQuery, next, pageOf } from "../page.ts";

const Log = z.object({ attempts: z.array(Attempt) });
const querystring = logQuery(z.string().regex(/^\d{1,15}$/, "must be the next of an earlier page"));

/** The same log that a course folder keeps. Both only grow, so merging by id loses nothing. */
export function progressRoutes(api: Api, platform: Platform): void {
  const { db } = platform;

  api.get(
    "/courses/:id/progress",
    {
      schema: {
        operationId: "getProgress",
        summary: "The caller's progress log",
        params,
        querystring,
        response: { 200: Log.extend({ next }) },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      const { limit, after } = request.query;
      if (limit === undefined && after === undefined) return { attempts: await progressLog(db, who), next: null };
      const rows = await storedAttempts(db, who, Number(after ?? 0), limit && limit + 1);
      const { page, next } = pageOf(rows, limit, ({ seq }) => String(seq));
      return { attempts: page.map(({ attempt }) => attempt), next };
    },
  );

  api.post(
    "/courses/:id/progress",
    {
      schema: {
        operationId: "mergeProgress",
        summary: "Add to the caller's progress log, and get all of it",
        params,
        body: ProgressUpload,
        response: { 200: Log },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      await db.transaction((tx) => mergeProgress(tx, who, request.body.attempts));
      return { attempts: await progressLog(db, who) };
    },
  );
}
