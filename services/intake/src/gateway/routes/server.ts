import { CourseRequest, ENGINES, EngineSetup, OPERATOR, ServerInfo } from "@coursewright/contracts";
import { applySettings, defaultEngine, settingsFor, tryEngine } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { z } from "zod";
import type { Demo } from "../../demo.ts";
import type { Laptop } from "../../learning/laptop.ts";
import { type Api, operatorOnly } from "../api.ts";
import { Problem } from "../problem.ts";
import { storeUpload } from "../store-upload.ts";

/** An engine comes back by its own name, never by an alias. */
const DemoRequest = CourseRequest.extend({ engine: z.enum(ENGINES).optional() });

/** What a client can start a course with. */
export function serverRoutes(
  api: Api,
  { db, env }: Platform,
  { demo, laptop }: { demo?: Demo; laptop?: Laptop },
): void {
  const infoFor = (person: string): ServerInfo => ({
    engine: defaultEngine(env) ?? null,
    demo: demo?.request ?? null,
    laptop: laptop !== undefined && person === OPERATOR,
  });

  if (laptop) {
    api.put(
      "/server/engine",
      {
        onRequest: operatorOnly,
        schema: {
          operationId: "setUpEngine",
          summary: "Try a key with one tiny call, and save it on this machine",
          body: EngineSetup,
          response: { 200: ServerInfo },
        },
      },
      async ({ owner, body }) => {
        const settings = settingsFor(body, env);
        await laptop.saveSettings(settings, () => tryEngine(body.engine, { ...env, ...settings }));
        applySettings(env, settings);
        return infoFor(owner);
      },
    );
  }

  api.get(
    "/server",
    { schema: { operationId: "getServer", summary: "The default engine and the demo", response: { 200: ServerInfo } } },
    async ({ owner }) => infoFor(owner),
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
