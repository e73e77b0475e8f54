import { availableParallelism } from "node:os";
import type { Env, Service } from "@coursewright/platform";
import { runAttempt } from "./run-attempt.ts";
import { runLesson } from "./run-lesson.ts";
import { sandboxOnDemand } from "./sandbox-on-demand.ts";
import { tryTools } from "./try-tools.ts";

export function sandboxService(env: Env): Service {
  const sandbox = sandboxOnDemand(env);
  return {
    name: "sandbox",
    slots: Math.min(8, Math.max(2, availableParallelism())),
    handlers: [
      tryTools(sandbox),
      runLesson(sandbox, "exercise.submitted"),
      runLesson(sandbox, "solution.submitted"),
      runAttempt(sandbox, env),
    ],
  };
}
