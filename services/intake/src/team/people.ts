import { type Person, toUsd } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";

interface Row {
  name: string;
  budget: number | null;
  spent: number;
  flying: number;
  created: Date;
  revoked: Date | null;
}

async function select(db: Queryable, rest: string, params: unknown[]): Promise<Person[]> {
  const rows = await db.query<Row>(
    `SELECT name, budget_micros AS budget, created_at AS created, revoked_at AS revoked, spent, flying
     FROM tokens, LATERAL (
       SELECT coalesce(sum(spent_micros), 0)::bigint AS spent, coalesce(sum(flying_micros), 0)::bigint AS flying
       FROM ledger WHERE payer = name) spending
     ${rest}`,
    params,
  );
  return rows.map(({ name, budget, spent, flying, created, revoked }) => ({
    name,
    budgetUsd: budget === null ? null : toUsd(budget),
    spentUsd: toUsd(spent),
    heldUsd: toUsd(flying),
    createdAt: created.toISOString(),
    revokedAt: revoked?.toISOString() ?? null,
  }));
}

export async function personNamed(db: Queryable, name: string): Promise<Person> {
  const [person] = await select(db, "WHERE name = $1", [name]);
  if (!person) throw new Problem(404, `There is no token named ${name}.`);
  return person;
}

export function peopleAfter(db: Queryable, name: string, count: number): Promise<Person[]> {
  return select(db, `WHERE name COLLATE "C" > $1 ORDER BY name COLLATE "C" LIMIT $2`, [name, count]);
}
