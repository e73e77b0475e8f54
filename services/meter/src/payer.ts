import { type Course, formatUsd, questionOfStep, toUsd } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";

/** The person whose budget a call counts against. */
export interface Payer {
  name: string;
  /** A member's question is outside the course's cap, so that no member can use up what its owner needs. */
  isMember: boolean;
  /** Null for the operator. */
  budgetMicros: number | null;
  revoked: boolean;
}

/** `asker` owns the work, which may be an addition to another person's course. */
export async function payerOf(db: Queryable, course: Course, step: string, asker: string): Promise<Payer> {
  const [row] = await db.query<Omit<Payer, "isMember">>(
    `SELECT name, budget_micros AS "budgetMicros", revoked_at IS NOT NULL AS revoked FROM tokens
     WHERE name = coalesce((SELECT member FROM member_questions WHERE id = $2), $1)`,
    [asker, questionOfStep(step) ?? null],
  );
  const payer = row ?? { name: asker, budgetMicros: null, revoked: false };
  return { ...payer, isMember: payer.name !== course.owner };
}

export function budgetReason({ name, isMember, budgetMicros }: Payer, spent: number, micros: number): string {
  const [budget, gone, next] = [budgetMicros ?? 0, spent, micros].map(toUsd).map(formatUsd);
  const then = isMember ? "" : ", and then learn resume goes on";
  return `${name}'s budget of ${budget} is reached: ${gone} is spent in all, and the next call could cost ${next}. The operator can raise it with learn token budget ${name} USD${then}.`;
}
