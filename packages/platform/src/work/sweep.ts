import { type Envelope, EVENT_VERSION, type ServiceName } from "@coursewright/contracts";
import type { Platform } from "../platform.ts";

/**
 * Publishes again each event that the service has yet to handle and that nobody is working on, so losing the bus loses
 * nothing. While a queue has a backlog its events may simply be waiting their turn, and are left alone, unless
 * they were revived or reclaimed: those are surely not on the bus.
 */
export async function sweep({ db, bus }: Platform, service: ServiceName, graceMs: number): Promise<void> {
  const stale = await db.query<{ envelope: Envelope; publishes: number; offBus: boolean }>(
    `SELECT envelope, publishes, published_at = 'epoch' AS "offBus" FROM inbox JOIN outbox ON id = event_id
     WHERE service = $1 AND state = 'pending' AND coalesce(busy_until, 'epoch') < now()
       AND published_at < now() - $2 * interval '1 millisecond'
     ORDER BY seq LIMIT 1000`,
    [service, graceMs],
  );
  // What a newer release stored waits for a worker of that release.
  const known = stale.filter(({ envelope }) => envelope.version <= EVENT_VERSION);
  for (const jobs of Map.groupBy(known, ({ envelope }) => `${envelope.name} ${envelope.lane}`).values()) {
    const first = jobs[0]?.envelope;
    const queued = first && (await bus.backlog({ service, event: first.name, lane: first.lane })) > 0;
    for (const { envelope, publishes } of jobs.filter(({ offBus }) => offBus || !queued)) {
      // The bus would drop the event's own id as a duplicate. Replicas that sweep at once agree on this one.
      await bus.publish(envelope, `${envelope.id}:${service}:${publishes}`);
      await db.query("UPDATE inbox SET publishes = $3, published_at = now() WHERE event_id = $1 AND service = $2", [
        envelope.id,
        service,
        publishes + 1,
      ]);
    }
  }
}
