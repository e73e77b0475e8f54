import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { NODE } from "../node/node-jobs.ts";
import { npm } from "../node/npm.ts";
import { isProjectFile } from "../node/project-files.ts";
import { NO_TEST_FILE, readExample, readTests } from "../node/read-results.ts";
import type { Runtime, TestOptions } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { SQL } from "./language.ts";
import { SQL_EXAMPLE, SQL_HARNESS } from "./sql-programs.ts";

const EXAMPLE_FILE = "example.sql";
const PROBE =
  "-- test: passes\nSELECT 2;\n-- expect:\nVALUES (2);\n-- test: fails\nSELECT 2;\n-- expect:\nVALUES (3);\n";

const guide = `Code is SQL, run by the SQLite 3 of Node 24 on an empty database in memory, with foreign keys on. There are no dot commands and no packages.
Put the tables in schema.sql, and each query that the learner writes in a file of its own. Mark gaps with \`--\` comments.
A stub must parse, as \`SELECT NULL;\` does, and fail a test.
Tests are named *.test.sql. They are SQL with directives, each a comment alone on its line:
\`-- test: NAME\` starts a test on a new database. What stands before the first test begins every test.
\`-- run: FILE\` runs a file, named from the exercise's folder.
\`-- columns: a, b\` checks the column names of the last query.
\`-- expect:\` compares the last query's rows, in any order, with the VALUES under it. With nothing under it, there must be no rows.
\`-- expect in order:\` does the same, and checks the order. Use it only if the task fixes the order.
\`-- expect error: TEXT\` requires that the statement under it fails with TEXT in its message, as in UNIQUE.
For example:
-- run: schema.sql
-- test: leaves out cheap books
INSERT INTO books (title, price) VALUES ('Emma', 30), ('Ulysses', 5);
-- run: dear-books.sql
-- expect:
VALUES ('Emma', 30);
Every query must be tested on at least two data sets that give different rows, or the run fails. Include rows at each boundary, ties and NULLs.
Write expected rows as VALUES, never as a query: the learner reads the tests.
To test a file that changes data or creates a table, run it, then write a SELECT of your own above \`-- expect:\`.
An example makes its own tables and rows. Each query's result is printed as a table, and must be the same on every run: no clock and no random().`;

function isTestFile(path: string): boolean {
  return /[^/]\.test\.sql$/.test(path);
}

async function test(files: SourceFile[], run: RunJobs, { quick = false }: TestOptions = {}): Promise<RunResult> {
  const testFiles = files.map((file) => file.path).filter(isTestFile);
  if (testFiles.length === 0) return NO_TEST_FILE;
  const [tested] = await run({
    files: [...files, { path: ".harness.mjs", content: SQL_HARNESS }],
    script: `exec ${NODE} .harness.mjs ${quick ? "quick" : "full"} ${testFiles.map(shellWord).join(" ")}`,
  });
  return readTests(tested, testFiles, quick);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const [ran] = await run({
    files: [
      { path: EXAMPLE_FILE, content: code },
      { path: ".example.mjs", content: SQL_EXAMPLE },
    ],
    script: `exec ${NODE} .example.mjs ${EXAMPLE_FILE} 2>&1`,
  });
  return readExample(ran);
}

export const sql: Runtime = {
  name: "sql",
  label: "SQL (SQLite)",
  purpose:
    "Runs SQL on SQLite and compares the rows of the learner's queries on several data sets. It checks queries, changes to data, tables and constraints, but nothing that only another database has. It takes no packages.",
  checker: "comparing rows",
  signs: { words: /\b(sql|sqlite)\b/i, fences: /^sql$/ },
  languages: [SQL],
  tools: [],
  // So that it can be a lesson of a course on Node.
  libraries: npm,
  packages: {},
  versionScripts: { SQLite: "node -p process.versions.sqlite" },
  probe: [{ path: "probe.test.sql", content: PROBE }],
  problems: (_, { tools = {} }) =>
    "postgresql" in tools ? ["*.test.sql runs on SQLite. For PostgreSQL, write *.test.sh, which can run psql."] : [],
  exampleFile: EXAMPLE_FILE,
  fence: "sql",
  guide,
  testNames: "*.test.sql",
  isTestFile,
  suppliesFile: isProjectFile,
  supportFiles: () => [],
  test,
  example,
};

/** For trying a sandbox out. */
export const NOTHING_TO_INSTALL: Toolchain = { runtime: sql.name, packages: {} };
