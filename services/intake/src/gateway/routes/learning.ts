import { Refusal, type Store } from "@coursewright/learning";
import type { Platform } from "@coursewright/platform";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Laptop } from "../../learning/laptop.ts";
import type { FolderNeed, StoreOf } from "../../learning/stores.ts";
import { type Api, type CourseCall, learnerOf } from "../api.ts";
import { Problem } from "../problem.ts";
import { additionRoutes } from "./additions.ts";
import { archiveRoute } from "./archive.ts";
import { attemptRoutes } from "./attempts.ts";
import { lessonRoutes } from "./lessons.ts";
import { progressRoutes } from "./progress.ts";
import { shelfRoute } from "./shelf.ts";
import { shellRoutes } from "./shell.ts";
import { studyRoutes } from "./study.ts";
import { workRoutes } from "./work.ts";

const STATUS = { invalid: 400, missing: 404, "not-now": 409 };

export interface Learning {
  platform: Platform;
  storeOf: StoreOf;
  laptop: Laptop | undefined;
  /** The caller's store in the course that the request names. */
  storeFor(request: CourseCall, need?: FolderNeed): Promise<Store>;
}

/** The routes by which a course is taken. Every rule in them is the learning package's. */
export function learningRoutes(api: Api, platform: Platform, storeOf: StoreOf, laptop?: Laptop): void {
  const storeFor: Learning["storeFor"] = async (request, need = "use") =>
    storeOf(await learnerOf(platform, request), need);
  api.register(async (scope) => {
    scope.setErrorHandler((error) => {
      throw error instanceof Refusal ? new Problem(STATUS[error.why], error.message) : error;
    });
    for (const addRoutes of [
      lessonRoutes,
      workRoutes,
      attemptRoutes,
      progressRoutes,
      archiveRoute,
      shelfRoute,
      shellRoutes,
      studyRoutes,
      additionRoutes,
    ]) {
      addRoutes(scope.withTypeProvider<ZodTypeProvider>(), { platform, storeOf, storeFor, laptop });
    }
  });
}
