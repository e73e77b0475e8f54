import { type Bill, type Course, toUsd } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";

interface Entry {
  role: string;
  model: string;
  lesson: string | null;
  input: number | null;
  output: number | null;
  spent: number;
  flying: number;
  inFlight: boolean;
}

function sum(entries: Entry[], part: (entry: Entry) => number | null): number {
  return entries.reduce((total, entry) => total + (part(entry) ?? 0), 0);
}

function charge(entries: Entry[]): Pick<Bill, "calls" | "inputTokens" | "outputTokens" | "usd"> {
  return {
    calls: entries.length,
    inputTokens: sum(entries, ({ input }) => input),
    outputTokens: sum(entries, ({ output }) => output),
    usd: toUsd(sum(entries, ({ spent }) => spent)),
  };
}

/** What one person paid in a course. Read from the ledger in one statement, so that every breakdown adds up to the total. */
export async function billOf(db: Queryable, course: Course, payer = course.owner): Promise<Bill> {
  const all = await db.query<Entry>(
    `SELECT role, model, lesson_id AS lesson, input_tokens AS input, output_tokens AS output,
       spent_micros AS spent, flying_micros AS flying, in_flight AS "inFlight"
     FROM ledger WHERE course_id = $1 AND coalesce(payer, $3) = $2`,
    [course.id, payer, course.owner],
  );
  const ended = all.filter(({ inFlight }) => !inFlight);
  const by = (nameOf: (entry: Entry) => string): Bill["byRole"] =>
    [...Map.groupBy(ended, nameOf)]
      .map(([name, entries]) => ({ name, ...charge(entries) }))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return {
    ...charge(ended),
    capUsd: course.options.capUsd,
    heldUsd: toUsd(sum(all, ({ flying }) => flying)),
    assumedUsd: toUsd(sum(ended, ({ input, spent }) => (input === null ? spent : 0))),
    byRole: by(({ role }) => role),
    byModel: by(({ model }) => model),
    byLesson: by(({ lesson }) => lesson ?? "groundwork"),
  };
}
