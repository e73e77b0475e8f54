import { type CourseOptions, type Estimate, isJudge, lessonsFor, ROLES } from "@coursewright/contracts";
import { castFor, recipientsOf } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";

/** Also the gate for a new course: a model with no known price is refused here, before anything is stored. */
export async function estimate({ bus, env }: Platform, options: CourseOptions): Promise<Estimate> {
  const cast = castFor(options, env);
  const lessons = options.lessons ?? lessonsFor(null);
  const forecast = await bus
    .request("meter.forecast", { cast, lessons, review: options.review, capUsd: options.capUsd, course: null })
    .catch(() => {
      throw new Problem(503, "The meter does not answer, so no course can start. Try again shortly.");
    });
  if ("refused" in forecast) throw new Problem(400, forecast.refused);
  const roles = ROLES.filter((role) => options.review || !isJudge(role));
  return {
    ...forecast,
    capUsd: options.capUsd,
    maxCalls: options.maxCalls ?? null,
    models: roles.map((role) => ({ role, engine: cast[role].engine, model: cast[role].model })),
    recipients: recipientsOf(
      options.review ? cast : { ...cast, reviewer: cast.teacher, solver: cast.teacher, shortcutter: cast.teacher },
      env,
    ),
  };
}
