import { lessonIdOf } from "@coursewright/contracts";
import type { Lease } from "../store/inbox.ts";
import { type JobOutcome, startTiming } from "./process-metrics.ts";
import { continueTrace, inSpan, type Tracer } from "./span.ts";

/** What became of one run of a job. */
export interface Ending {
  outcome: JobOutcome;
  /** Set if it is to run again. */
  retryInMs?: number;
}

/** Gives one run of a job a duration, and a span under that of the job that published its event. */
export function observeJob(tracer: Tracer | undefined, lease: Lease, run: () => Promise<Ending>): Promise<Ending> {
  const { name, id, courseId, lane, payload, traceparent } = lease.envelope;
  const attributes = {
    "messaging.system": "nats",
    "messaging.operation.type": "process",
    "messaging.message.id": id,
    "coursewright.course_id": courseId,
    "coursewright.lesson_id": lessonIdOf(payload) ?? undefined,
    "coursewright.lane": lane,
    "coursewright.try": lease.tries,
  };
  return continueTrace(tracer, traceparent, () =>
    inSpan({ name: `process ${name}`, kind: "consumer", attributes }, async (span) => {
      const record = startTiming("job");
      const ending = await run();
      const { outcome } = ending;
      record({ service: lease.service, event: name, lane, outcome });
      span.set({ "coursewright.outcome": outcome });
      if (outcome === "retried" || outcome === "dead") span.fail(outcome);
      if (outcome === "postponed") span.dropUnlessParent();
      return ending;
    }),
  );
}
