import { randomUUID } from "node:crypto";
import { type Env, loadCourse, type Platform, setting, wholeSetting } from "@coursewright/platform";
import { type FastifyBaseLogger, fastify } from "fastify";
import { validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import { z } from "zod";
import type { Demo } from "../demo.ts";
import { followFolders } from "../learning/follow-folders.ts";
import type { Laptop } from "../learning/laptop.ts";
import { storesOn } from "../learning/stores.ts";
import { admission, type RateLimits } from "./admit.ts";
import { noRoute } from "./no-route.ts";
import { Problem, sendProblem } from "./problem.ts";
import { readBodies } from "./read-bodies.ts";
import { createRoutes } from "./routes/create.ts";
import { deadLetterRoutes } from "./routes/dead-letters.ts";
import { deleteRoutes } from "./routes/delete.ts";
import { eventRoutes } from "./routes/events.ts";
import { healthRoutes } from "./routes/health.ts";
import { importRoutes } from "./routes/imports.ts";
import { learningRoutes } from "./routes/learning.ts";
import { memberRoutes } from "./routes/members.ts";
import { metricsRoute } from "./routes/metrics.ts";
import { probeRoutes } from "./routes/probes.ts";
import { readRoutes } from "./routes/read.ts";
import { relayRoutes } from "./routes/relay.ts";
import { serverRoutes } from "./routes/server.ts";
import { steerRoutes } from "./routes/steer.ts";
import { tokenRoutes } from "./routes/tokens.ts";
import { tutorRoutes } from "./routes/tutor.ts";
import { uploadRoutes } from "./routes/uploads.ts";
import { serveOpenApi } from "./serve-openapi.ts";
import { serveWeb } from "./serve-web.ts";
import { takeOnce } from "./take-once.ts";
import { ensureOperatorToken } from "./tokens.ts";

const BODY_BYTES = 4_000_000;
/** How long a caller has to send a request. It does not limit the answer, such as an event stream. */
const SENDING_MS = 300_000;
const ROUTES = [
  tokenRoutes,
  memberRoutes,
  createRoutes,
  readRoutes,
  eventRoutes,
  steerRoutes,
  uploadRoutes,
  relayRoutes,
  probeRoutes,
  tutorRoutes,
  deadLetterRoutes,
];

export interface GatewayOptions {
  host: string;
  /** 0 takes a free port. */
  port: number;
  token: string | undefined;
  /** `/healthz` gives it, so that a client can tell this server from another on the same port. */
  instance: string;
  limits: RateLimits;
  /** The proxies whose `X-Forwarded-For` is believed. */
  proxies: string[];
  /** Offered in the browser, as a way to start with no key. */
  demo?: Demo;
  /** Given when the gateway runs on its user's own machine. */
  laptop?: Laptop;
  onListen?(url: string): void;
  onRoute?(route: { method: string | string[]; url: string }): void;
  /** Called for each request that shows a valid token. */
  onRequest?(): void;
}

export function gatewayOptions(env: Env): GatewayOptions {
  const token = z.string().regex(/^[!-~]{1,500}$/, "it must be printable ASCII with no space, at most 500 characters");
  const address = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "it must list IP addresses or CIDR ranges");
  const addresses = z
    .string()
    .transform((list) => list.split(/\s*,\s*/))
    .pipe(z.array(address));
  return {
    host: setting(env, "LEARN_HOST", z.string()) ?? "127.0.0.1",
    port: wholeSetting(env, "LEARN_PORT", 65_535) ?? 8080,
    token: setting(env, "LEARN_TOKEN", token),
    instance: randomUUID(),
    limits: {
      requestsPerMinute: wholeSetting(env, "LEARN_TOKEN_RPM", 1e9) ?? 12_000,
      failuresPerMinute: wholeSetting(env, "LEARN_FAILED_AUTH_RPM", 1e9) ?? 300,
    },
    proxies: setting(env, "LEARN_TRUSTED_PROXIES", addresses) ?? [],
  };
}

export async function startGateway(platform: Platform, options: GatewayOptions): Promise<() => Promise<void>> {
  const made = await ensureOperatorToken(platform.db, options.token);
  // Not through the log, whose lines are collected elsewhere.
  if (made) process.stderr.write(`The operator's token, shown only this once: LEARN_TOKEN=${made}\n`);

  const log: FastifyBaseLogger = platform.log.child({ service: "intake" }, { level: "warn" });
  const app = fastify({
    loggerInstance: log,
    bodyLimit: BODY_BYTES,
    requestTimeout: SENDING_MS,
    trustProxy: options.proxies.length > 0 && options.proxies,
    forceCloseConnections: true,
    frameworkErrors: sendProblem,
  });
  app.setValidatorCompiler(validatorCompiler);
  // A response's schema types the handler and describes the route. What the handler gives is sent as it is.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(noRoute);
  app.addHook("onRequest", async (_, reply) => void reply.header("x-content-type-options", "nosniff"));
  if (options.onRoute) app.addHook("onRoute", options.onRoute);
  readBodies(app);
  await serveOpenApi(app);
  healthRoutes(app, platform, options.instance);
  metricsRoute(app, platform);
  serveWeb(app);
  const storeOf = storesOn(platform.db, options.laptop);
  const admit = await admission(app, platform.db, options.limits);
  await app.register(
    async (v1) => {
      v1.decorateRequest("owner", "");
      v1.decorateRequest("courseId", "");
      v1.addHook("onRequest", async (request, reply) => {
        reply.header("cache-control", "no-store");
        await admit(request);
        options.onRequest?.();
      });
      takeOnce(v1, platform.db);
      v1.setNotFoundHandler(noRoute);
      v1.setErrorHandler<Error>(async (error, request, reply) => {
        // Whatever a request was doing when its course was deleted, that is the cause.
        const isGone =
          request.courseId && (await loadCourse(platform.db, request.courseId).catch(() => null)) === undefined;
        return sendProblem(isGone ? new Problem(404, "There is no such course.") : error, request, reply);
      });
      const api = v1.withTypeProvider<ZodTypeProvider>();
      if (options.laptop) importRoutes(api, platform, options.laptop);
      for (const addRoutes of ROUTES) addRoutes(api, platform);
      deleteRoutes(api, platform, options.laptop);
      learningRoutes(api, platform, storeOf, options.laptop);
      serverRoutes(api, platform, options);
    },
    { prefix: "/v1" },
  );
  const url = await app.listen({ host: options.host, port: options.port });
  options.onListen?.(url);
  const stopFollowing = options.laptop && (await followFolders(platform, storeOf));
  return async () => {
    await app.close();
    await stopFollowing?.();
  };
}
