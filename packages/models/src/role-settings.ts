import { THINKING } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";
import { modelSetting } from "./cast.ts";
import type { ModelRequest } from "./engines/engine.ts";
import type { Prompt } from "./prompt.ts";

/** The part of a request that follows from who asks. Providers count thinking within the output limit. */
export function roleSettings(
  job: Job,
  { role, maxOutputTokens, thinking = THINKING[role] }: Pick<Prompt<unknown>, "role" | "maxOutputTokens" | "thinking">,
): Pick<ModelRequest, "effort" | "maxOutputTokens" | "modelSetting"> {
  return {
    effort: thinking.effort,
    maxOutputTokens: maxOutputTokens + thinking.room,
    modelSetting: modelSetting(role, job.course.options, job.env),
  };
}
