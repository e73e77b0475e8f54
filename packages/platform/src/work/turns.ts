import { type Envelope, EVENT_VERSION, LANES, type Lane, type ServiceName } from "@coursewright/contracts";
import { queuesOf } from "../bus/topology.ts";
import type { Queryable } from "../database/database.ts";

/** One person's jobs for a service: those in one course, or all in the batch lane. */
export interface Line {
  person: string;
  lane: Lane;
  /** On any replica. */
  running: number;
  /** Of the jobs that are due, the first of the earliest lesson, which the learner needs soonest. */
  next: Envelope | null;
  /** Whether the bus would give another job before that one. */
  overtakes: boolean;
}

/** The line whose next job has waited longest comes first. By its oldest job, a course with a backlog would always win. */
export async function linesAt(db: Queryable, service: ServiceName): Promise<Line[]> {
  const lines = await db.query<Line>(
    `SELECT person, lane, running, envelope AS next, lane = 'interactive' AND id <> oldest AS overtakes FROM (
       SELECT person, lane, count(*) FILTER (WHERE lease IS NOT NULL AND NOT due) AS running,
         (array_agg(event_id ORDER BY lesson NULLS FIRST, array_position($2, name), seq) FILTER (WHERE due))[1] AS id,
         (array_agg(event_id ORDER BY array_position($2, name), seq) FILTER (WHERE due))[1] AS oldest,
         (array_agg(greatest(created_at, busy_until) ORDER BY lesson NULLS FIRST, array_position($2, name), seq)
           FILTER (WHERE due))[1] AS since
       FROM inbox JOIN outbox ON id = event_id, LATERAL (
         SELECT coalesce(busy_until, 'epoch') <= now() AS due,
           -- As text, since the JSON operators refuse a document that holds a NUL.
           CASE WHEN lane = 'interactive' THEN substring(envelope::text FROM '"lessonId":"([^"]*)"') END AS lesson
       ) AS job
       WHERE service = $1 AND state = 'pending'
       GROUP BY person, lane, CASE WHEN lane = 'interactive' THEN inbox.course_id END
     ) AS lines LEFT JOIN outbox USING (id) ORDER BY since`,
    [service, queuesOf(service).map(({ event }) => event)],
  );
  // What a newer release stored waits for a worker of that release.
  return lines.map((line) => (line.next && line.next.version > EVENT_VERSION ? { ...line, next: null } : line));
}

/**
 * The job that a free slot goes to: that of the person with the fewest running, and then of whoever `served` lists
 * earliest, or not at all. Undefined where the bus has the right order.
 */
export function whoseTurn(lines: Line[], served: string[]): Line | undefined {
  const runningOf = ({ person }: Line): number =>
    lines.reduce((sum, line) => sum + (line.person === person ? line.running : 0), 0);
  const waiting = lines.filter(({ next }) => next !== null);
  if (waiting.length < 2) return waiting.find(({ overtakes }) => overtakes);
  return waiting.toSorted(
    (a, b) =>
      LANES.indexOf(a.lane) - LANES.indexOf(b.lane) ||
      runningOf(a) - runningOf(b) ||
      served.indexOf(a.person) - served.indexOf(b.person) ||
      a.running - b.running,
  )[0];
}

export function isAnyShutOut(lines: Line[]): boolean {
  return lines.some(({ next, running }) => next !== null && running === 0);
}
