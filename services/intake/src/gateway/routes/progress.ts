import { Attempt } from "@coursewright/learning";
import { z } from "zod";
import { mergeProgress, ProgressUpload, storedAttempts } from "../../learning/progress-log.ts";
import { type Api, learnerOf, params } from "../api.ts";
import { logQuery, next, pageOf } from "../page.ts";
import type { Learning } from "./learning.ts";

const cursor = z.string().regex(/^\d{1,15}$/, "must be the next or the cursor of an earlier answer");
const Log = z.object({ attempts: z.array(Attempt), cursor: z.string() });

type Rows = Awaited<ReturnType<typeof storedAttempts>>;

/** The whole log is given oldest first, and a part of it in the order that it was stored in. */
function logOf(rows: Rows, after: string | undefined, isWhole: boolean): z.infer<typeof Log> {
  const attempts = rows.map(({ attempt }) => attempt);
  if (isWhole) attempts.sort((a, b) => a.time.localeCompare(b.time));
  return { attempts, cursor: String(rows.at(-1)?.seq ?? after ?? 0) };
}

/** The same log that a course folder keeps. Both only grow, so merging by id loses nothing. */
export function progressRoutes(api: Api, { platform, storeOf }: Learning): void {
  const { db } = platform;

  api.get(
    "/courses/:id/progress",
    {
      schema: {
        operationId: "getProgress",
        summary: "The caller's progress log",
        params,
        querystring: logQuery(cursor),
        response: { 200: Log.extend({ next }) },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      const { limit, after } = request.query;
      await storeOf(who, "read");
      const rows = await storedAttempts(db, who, Number(after ?? 0), limit && limit + 1);
      const { page, next } = pageOf(rows, limit, ({ seq }) => String(seq));
      return { ...logOf(page, after, limit === undefined && after === undefined), next };
    },
  );

  api.post(
    "/courses/:id/progress",
    {
      schema: {
        operationId: "mergeProgress",
        summary: "Add to the caller's progress log, and get all of it, or what is new to them",
        params,
        querystring: z.object({ after: cursor.optional() }),
        body: ProgressUpload,
        response: { 200: Log.extend({ total: z.int() }) },
      },
    },
    async (request) => {
      const who = await learnerOf(platform, request);
      const { after } = request.query;
      const { attempts } = request.body;
      const total = await mergeProgress(db, who, attempts);
      // This passes the lines on to a laptop's folder.
      await storeOf(who, "read");
      const log = logOf(await storedAttempts(db, who, Number(after ?? 0)), after, after === undefined);
      const sent = new Set(after === undefined ? [] : attempts.map(({ id }) => id));
      return { ...log, attempts: log.attempts.filter(({ id }) => !sent.has(id)), total };
    },
  );
}
