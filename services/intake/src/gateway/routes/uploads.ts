import { LIMITS, UploadId, UploadRequest } from "@coursewright/contracts";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import { courseUsing } from "../../courses/upload-users.ts";
import { type Api, NoContent } from "../api.ts";
import { next, pageOf, pageQuery } from "../page.ts";
import { Problem } from "../problem.ts";
import { storeUpload } from "../store-upload.ts";

/** Base64 adds a third, and the paths a little more. */
const bodyLimit = LIMITS.uploadBytes * 1.4;

const Listed = z.object({ id: UploadId, name: z.string(), files: z.int(), bytes: z.int() });

export function uploadRoutes(api: Api, { db }: Platform): void {
  api.post(
    "/uploads",
    {
      bodyLimit,
      schema: {
        operationId: "uploadFiles",
        summary: "Store docs or a recording, to name in a request",
        body: UploadRequest,
        response: { 201: z.object({ id: UploadId, files: z.int() }) },
      },
    },
    async ({ owner, body }, reply) => {
      const files = body.files.map(({ path, content, encoding }) => ({
        path: path.toWellFormed(),
        bytes: Buffer.from(content, encoding),
      }));
      const id = await storeUpload(db, owner, { name: body.name, files });
      return reply.code(201).send({ id, files: files.length });
    },
  );

  api.get(
    "/uploads",
    {
      schema: {
        operationId: "listUploads",
        summary: "The caller's uploads",
        querystring: pageQuery(UploadId),
        response: { 200: z.object({ uploads: z.array(Listed), next }) },
      },
    },
    async ({ owner, query: { limit, after = "" } }) => {
      const rows = await db.query<z.infer<typeof Listed>>(
        `SELECT id, name, count(path) AS files, coalesce(sum(length(bytes)), 0)::bigint AS bytes
       FROM uploads LEFT JOIN upload_files ON upload_id = id
       WHERE owner = $1 AND id > $2 GROUP BY id ORDER BY id LIMIT $3`,
        [owner, after, limit + 1],
      );
      const { page, next } = pageOf(rows, limit, ({ id }) => id);
      return { uploads: page, next };
    },
  );

  api.delete(
    "/uploads/:upload",
    {
      schema: {
        operationId: "deleteUpload",
        summary: "Delete an upload that no course uses",
        params: z.object({ upload: UploadId }),
        response: { 204: NoContent },
      },
    },
    async ({ owner, params: { upload } }, reply) => {
      const user = await courseUsing(db, owner, upload);
      if (user) throw new Problem(409, `The course ${user} uses that upload. Delete the course first.`);
      const gone = await db.query("DELETE FROM uploads WHERE id = $1 AND owner = $2 RETURNING 1", [upload, owner]);
      if (gone.length === 0) throw new Problem(404, "There is no such upload.");
      return reply.code(204).send();
    },
  );
}
