import { CourseRequest, ENGINES, ServerInfo } from "@coursewright/contracts";
import { defaultEngine } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import type { Api } from "../api.ts";
import { Problem } from "../problem.ts";
import { storeUpload, type Upload } from "../store-upload.ts";

/** An engine comes back by its own name, never by an alias. */
const DemoRequest = CourseRequest.extend({ engine: z.enum(ENGINES).optional() });

/** A course that can be built with no key. */
export interface Demo {
  request: string;
  load(): Promise<{ body: CourseRequest; docs: Upload[]; recording: Upload }>;
}

/** What a client can start a course with. */
export function serverRoutes(api: Api, { db, env }: Platform, demo: Demo | undefined): void {
  api.get(
    "/server",
    { schema: { operationId: "getServer", summary: "The default engine and the demo", response: { 200: ServerInfo } } },
    async (): Promise<ServerInfo> => ({ engine: defaultEngine(env) ?? null, demo: demo?.request ?? null }),
  );

  api.post(
    "/demo",
    {
      schema: {
        operationId: "prepareDemo",
        summary: "Upload the demo's files, and get the request that builds it",
        response: { 200: DemoRequest },
      },
    },
    async ({ owner }): Promise<CourseRequest> => {
      if (!demo) throw new Problem(404, "This server has no demo.");
      const { body, docs, recording } = await demo.load();
      return {
        ...body,
        docs: await Promise.all(docs.map((upload) => storeUpload(db, owner, upload))),
        recording: await storeUpload(db, owner, recording),
      };
    },
  );
}
