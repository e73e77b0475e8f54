import type { ExampleRun } from "@coursewright/contracts";
import { BY_COMMANDS, CHECKS_GUIDE, probeOf } from "../command/by-commands.ts";
import { steadyCommands } from "../command/read-checks.ts";
import type { RunJobs } from "../job.ts";
import { exampleRun } from "../run-result.ts";
import type { Runtime } from "../runtime.ts";
import { SQL } from "../sql/language.ts";
import { server } from "./server.ts";

const EXAMPLE_FILE = "example.sql";

const guide = [
  ...CHECKS_GUIDE,
  "Put a query that the learner writes in a *.sql file of its own, and test it on at least two data sets that give different rows. Tuning or repairing a database is done by hand.",
  '`sql "SELECT …"` and `sql -f FILE` print bare rows, with | between columns, and fail at the first error.',
  'To check a plan, look for a node in `sql "EXPLAIN (COSTS OFF) …"`, on a table of some 20,000 rows from generate_series. Never check a time.',
  'For a race, `session a "BEGIN; UPDATE …"` runs SQL in a second connection, named a, which stays open. It prints the rows or the error, or `waiting` if a lock holds it up. `session b` with no SQL prints what has come since. A session reads the learner\'s file with `session b "\\i FILE"`.',
  "An example is one SQL file that psql runs on an empty database, up to its first error. Its output shows each result as psql does. It must be the same on every run: no clock, no random(), and `EXPLAIN (COSTS OFF)`, with `ANALYZE, TIMING OFF, SUMMARY OFF` for real row counts.",
].join("\n");

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const script = `psql -Xq -v ON_ERROR_STOP=1 -f ${EXAMPLE_FILE} 2>&1`;
  return exampleRun((await run({ files: [{ path: EXAMPLE_FILE, content: code }], script }))[0], steadyCommands);
}

export const postgresql: Runtime = {
  ...BY_COMMANDS,
  name: "postgresql",
  label: "PostgreSQL",
  purpose:
    'A real PostgreSQL server with psql: queries, schemas, plans, indexes, roles, and races between two sessions. The learner writes SQL files, or works by hand on a prepared database. It takes no packages. An extension, such as pgvector, goes in "tools".',
  signs: { words: /\b(postgres(ql)?|psql)\b/i, fences: /^(postgres(ql)?|psql|plpgsql)$/ },
  languages: [SQL, ...BY_COMMANDS.languages],
  server,
  exampleFile: EXAMPLE_FILE,
  fence: "sql",
  guide,
  prediction: {
    rule: "ends with a query of one row and one column. Its stem asks for that value",
    read: (output) => /^-+\n *(.*?) *\n\(1 row\)\s*$(?![\s\S])/m.exec(output)?.[1] ?? output,
  },
  probe: probeOf("2", 'sql "SELECT 1 + 1"'),
  example,
};
