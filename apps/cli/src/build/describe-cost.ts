import { countOf, type Estimate, type Forecast, formatUsd, type Shortfall } from "@coursewright/contracts";

export function describeForecast({ calls, usd }: Forecast, capUsd: number): string {
  if (usd === 0) return `About ${calls} model calls in all, which no provider bills to this build.`;
  return `About ${calls} model calls and ${formatUsd(usd)} in all, with a cap of ${formatUsd(capUsd)}.`;
}

export function describeShortfall({ capUsd }: Shortfall): string {
  return `That cap is too little: with room for the calls under way, this course needs about ${formatUsd(capUsd)}.`;
}

export function describeEstimate(estimate: Estimate): string[] {
  const { models, recipients, maxCalls, capUsd, shortfall } = estimate;
  const roles = Map.groupBy(models, ({ engine, model }) => (engine === model ? engine : `${model} on ${engine}`));
  const cast = [...roles].map(([name, its]) =>
    roles.size === 1 ? name : `${name} (${its.map(({ role }) => role).join(", ")})`,
  );
  const reviewsItself = [...roles.values()].some(
    (its) => its.filter(({ role, engine }) => engine !== "relay" && /^(teacher|reviewer)$/.test(role)).length === 2,
  );
  const fewer = shortfall?.lessons ? `, or ask for ${countOf(shortfall.lessons, "lesson")} with --lessons` : "";
  return [
    `Models: ${cast.join("; ")}.${reviewsItself ? " The writer reviews its own work; LEARN_REVIEWER_ENGINE and LEARN_REVIEWER_MODEL name another." : ""}`,
    ...(recipients.length > 0 ? [`Your request and passages of the docs go to ${recipients.join(" and to ")}.`] : []),
    describeForecast(estimate, capUsd) + (maxCalls === null ? "" : ` It stops at ${maxCalls} calls.`),
    ...(shortfall
      ? [`${describeShortfall(shortfall)} Raise it with --cap${fewer}. If not: ${shortfall.otherwise}`]
      : []),
  ];
}
