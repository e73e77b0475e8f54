import { messageOf, type Price, type Reserve, type Settle } from "@coursewright/contracts";
import { type Job, Park, Postpone } from "@coursewright/platform";

/** An optional call did not fit its share of the cap. If nothing catches it, the course is paused. */
export class Skipped extends Park {}

function meterIsSilent(error: unknown): never {
  throw new Postpone(`The meter did not answer: ${messageOf(error)}`);
}

/** Returns only with a hold. No answer from the meter means no call. */
export async function reserve(job: Job, request: Reserve): Promise<{ model: string; price: Price }> {
  for (;;) {
    job.stopping.throwIfAborted();
    const reservation = await job.bus
      .request("meter.reserve", { ...request, lane: job.course.lane })
      .catch(meterIsSilent);
    switch (reservation.outcome) {
      case "granted":
        return reservation;
      case "refused":
        throw new Park(reservation.reason);
      case "skip":
        throw new Skipped(reservation.reason);
      case "later":
        throw new Postpone("Money is short, so earlier lessons go first.");
      case "wait":
        await job.wait(reservation.ms, "The meter says to wait.");
    }
  }
}

export async function settle(job: Job, request: Settle): Promise<void> {
  await job.bus.request("meter.settle", request).catch(meterIsSilent);
}
