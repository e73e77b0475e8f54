import { type CourseView, Estimate, toMicros, toUsd } from "@coursewright/contracts";
import { viewIfThere } from "../build/build.ts";
import { isWhole } from "../build/follow.ts";
import type { Gateway } from "../client/gateway.ts";
import { isAboutTheRow } from "./build-row.ts";
import { PENDING, type Row, type Work } from "./plan-rows.ts";

export interface BatchCost {
  /** If every course spent its whole cap. */
  worstUsd: number;
  /** By the meter's forecast, which leaves out the courses that an earlier run began. */
  likelyUsd: number;
  /** How many courses are likely to pause at their cap. */
  shortOfMoney: number;
  recipients: string[];
}

/** Asks the server what the pending rows may cost, and fails those that it would refuse. No docs are sent. */
export async function priceRows(gateway: Gateway, rows: Row[]): Promise<BatchCost> {
  const estimates = new Map<string, Promise<Estimate>>();
  const recipients = new Set<string>();
  let [worst, likely, shortOfMoney] = [0, 0, 0];

  async function add(work: Work): Promise<void> {
    const { memory, order, changes } = work;
    const begun = memory && "courseId" in memory ? await viewIfThere(gateway, memory.courseId) : undefined;
    if (begun) {
      lowerCap(work, begun.capUsd);
      worst += leftOf(begun, changes.capUsd);
      return;
    }
    if (memory && "courseId" in memory) work.memory = undefined;
    const { lessons, engine, model, price, capUsd, maxCalls, review } =
      memory && "sending" in memory ? memory.sending : order.body;
    const asked = { request: "A row of a batch", lessons, engine, model, price, capUsd, maxCalls, review };
    const estimating = estimates.get(JSON.stringify(asked)) ?? gateway.post("/estimates", asked, Estimate);
    estimates.set(JSON.stringify(asked), estimating);
    const estimate = { ...(await estimating) };
    lowerCap(work, estimate.capUsd);
    if (!work.memory) estimate.capUsd = changes.capUsd ?? estimate.capUsd;
    // A request that is sent again keeps its old cap until it is resumed with the new one.
    if (estimate.usd > 0 || work.memory) worst += toMicros(Math.max(estimate.capUsd, changes.capUsd ?? 0));
    likely += toMicros(Math.min(estimate.usd, estimate.capUsd));
    if ((estimate.cheaperUsd ?? estimate.usd) > estimate.capUsd) shortOfMoney++;
    for (const recipient of estimate.recipients) recipients.add(recipient);
  }

  for (const row of rows) {
    if (!row.work) continue;
    await add(row.work).catch((error: unknown) => {
      if (!isAboutTheRow(error)) throw error;
      row.outcome = { ...PENDING, status: "failed", reason: error.message };
      delete row.work;
    });
  }
  return { worstUsd: toUsd(worst), likelyUsd: toUsd(likely), shortOfMoney, recipients: [...recipients] };
}

function lowerCap({ budget, changes, order }: Work, usualCap: number): void {
  if (budget === undefined || budget >= (changes.capUsd ?? usualCap)) return;
  changes.capUsd = budget;
  order.body.capUsd = budget;
}

function leftOf(view: CourseView, capUsd = view.capUsd): number {
  return isWhole(view) ? 0 : Math.max(0, toMicros(capUsd) - toMicros(view.spentUsd));
}
