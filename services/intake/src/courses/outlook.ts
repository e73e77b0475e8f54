import { type Course, type CourseView, type Forecast, lessonsFor, standingOf } from "@coursewright/contracts";
import { castFor, unpricedModels } from "@coursewright/models";
import type { PastEvent, Platform } from "@coursewright/platform";

type Outlook = Pick<CourseView, "forecast" | "neededCapUsd" | "economised" | "unpriced">;

/** What money means for a course, which only its owner is shown. `planned` and `shipped` count its lessons. */
export async function outlookOf(
  platform: Platform,
  course: Course,
  history: PastEvent[],
  { isOwner, planned, shipped }: { isOwner: boolean; planned: number; shipped: number },
): Promise<Outlook> {
  if (!isOwner) return { forecast: null, neededCapUsd: null, economised: null, unpriced: [] };
  const isPaused = standingOf(history).status === "paused";
  const showsForecast = planned > 0 && shipped === 0;
  // A course can be looked at while the meter is down, or a setting is wrong.
  const forecast = showsForecast || isPaused ? await forecastOf(platform, course, planned).catch(() => null) : null;
  return {
    forecast: showsForecast ? forecast : null,
    neededCapUsd: isPaused ? (forecast?.shortfall?.capUsd ?? null) : null,
    economised: history.findLast((event) => event.name === "course.economised")?.payload.reason ?? null,
    unpriced: await Promise.try(unpricedModels, course.options, platform.env).catch(() => []),
  };
}

async function forecastOf({ bus, env }: Platform, { id, options }: Course, planned: number): Promise<Forecast | null> {
  const forecast = await bus.request("meter.forecast", {
    cast: castFor(options, env),
    lessons: planned || (options.lessons ?? lessonsFor(null)),
    review: options.review,
    capUsd: options.capUsd,
    course: { id, planned: planned > 0 },
  });
  return "refused" in forecast ? null : forecast;
}
