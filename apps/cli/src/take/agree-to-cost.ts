import { type CourseView, formatUsd, Prices } from "@coursewright/contracts";
import type { Gateway } from "../client/gateway.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { narrator } from "../terminal/print.ts";

/** Says what something is likely to cost. In a terminal it then asks, unless that is nothing or the answer is given. */
export async function agreeToCost(
  gateway: Gateway,
  view: CourseView,
  what: keyof Prices,
  flags: JsonFlag & { yes?: boolean },
): Promise<void> {
  const usd = (await gateway.get(`/courses/${view.id}/prices`, Prices))[what];
  const from = view.sharedBy
    ? "from your own budget"
    : `of the ${formatUsd(Math.max(0, view.capUsd - view.spentUsd))} left under the course's cap`;
  narrator(flags)(`This is likely to cost ${formatUsd(usd)}, ${from}.`);
  if (usd > 0 && !flags.yes && hasTerminal() && !(await confirm("Go on?"))) throw new Error("Nothing was spent.");
}
