// These programs run inside the sandbox. They are text so that they survive bundling.

const STATEMENTS = String.raw`
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

const BLANK = /^(?:[\s;]+|--.*|\/\*[^]*?(?:\*\/|$))*/;

/** Runs each statement, as SQLite's own parser splits them, and yields the results of those that have columns. */
function* results(database, sql, file, firstLine = 1) {
  for (let at = 0; (at += BLANK.exec(sql.slice(at))[0].length) < sql.length; ) {
    try {
      const statement = database.prepare(sql.slice(at));
      statement.setReadBigInts(true);
      statement.setReturnArrays(true);
      const columns = statement.columns().map((column) => column.name);
      const rows = statement.all();
      at += statement.sourceSQL.length;
      if (columns.length > 0) yield { columns, rows, file };
    } catch (error) {
      throw Object.assign(error, { at: file + ":" + (firstLine + sql.slice(0, at).split("\n").length - 1) });
    }
  }
}

/** Sums of the same numbers in another order differ in their last digits. */
function literal(value) {
  if (typeof value === "string") return "'" + value.replaceAll("'", "''") + "'";
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  if (value instanceof Uint8Array) return "X'" + Buffer.from(value).toString("hex") + "'";
  return value === null ? "NULL" : String(value);
}
`;

/** Prints each result of the file in its argument as a table. */
export const SQL_EXAMPLE = String.raw`${STATEMENTS}
const cell = (value) =>
  typeof value === "string" ? value : literal(value) + (Number.isInteger(value) ? ".0" : "");
try {
  const file = process.argv[2];
  let gap = "";
  for (const { columns, rows } of results(new DatabaseSync(":memory:"), readFileSync(file, "utf8"), file)) {
    const cells = rows.map((row) => row.map(cell));
    const widths = columns.map((name, index) => cells.reduce((width, row) => Math.max(width, row[index].length), name.length));
    const lines = [columns, widths.map((width) => "-".repeat(width)), ...cells];
    console.log(gap + lines.map((line) => line.map((text, index) => text.padEnd(widths[index])).join("  ").trimEnd()).join("\n"));
    gap = "\n";
  }
} catch (error) {
  console.log("Error: " + error.message);
  process.exitCode = 1;
}
`;

/** Runs test files, and writes the records of the Node harness. Its arguments are "quick" or "full", then the files. */
export const SQL_HARNESS = String.raw`${STATEMENTS}
const [mode, ...testFiles] = process.argv.slice(2);
const DIRECTIVE = /^\s*--\s*(test|run|columns|expect|expect in order|expect error):(.*)$/i;
const PARSE_ERROR = /: syntax error$|^incomplete input$|^unrecognized token/;

/** A step is a directive and the SQL under it. Those before the first test begin every test. */
function parse(file) {
  const shared = [{ kind: "test", sql: "", line: 0 }];
  const tests = [];
  readFileSync(file, "utf8").split(/\r?\n/).forEach((text, index) => {
    const [, kind, argument] = DIRECTIVE.exec(text) ?? [];
    if (kind?.toLowerCase() === "test") tests.push({ name: argument.trim(), steps: [...shared] });
    const steps = tests.at(-1)?.steps ?? shared;
    if (kind) steps.push({ kind: kind.toLowerCase(), argument: argument.trim(), sql: "", line: index + 1 });
    else steps.at(-1).sql += text + "\n";
  });
  return tests;
}

function mismatch(message, expected, actual) {
  const assertion = { operator: "deepEqual", generated: false, expected, actual };
  return Object.assign(new Error(message), { assertion });
}

function compare(actual, expected, ordered) {
  const printed = (rows) => rows.map((row) => "(" + row.map(literal).join(", ") + ")");
  const joined = (rows) => rows.join(", ") || "no rows";
  const [wanted, got] = [printed(expected), printed(actual)];
  const [wantedSet, gotSet] = [joined(wanted.toSorted()), joined(got.toSorted())];
  if (wantedSet !== gotSet) throw mismatch("The rows differ.", wantedSet, gotSet);
  if (ordered && joined(wanted) !== joined(got)) throw mismatch("The rows are in the wrong order.", joined(wanted), joined(got));
  return wantedSet;
}

/** "answers" gathers, for each file that holds a query, the different results that it was held to. */
function runTest(file, steps, answers) {
  const database = new DatabaseSync(":memory:");
  let last;
  for (const { kind, argument, sql, line } of steps) {
    const own = () => [...results(database, sql, file, line + 1)].at(-1);
    try {
      if (kind === "expect error") {
        try {
          own();
        } catch (error) {
          if (!PARSE_ERROR.test(error.message) && error.message.toLowerCase().includes(argument.toLowerCase())) continue;
          throw error;
        }
        throw new Error("The statement should have been refused" + (argument ? " with: " + argument : "."));
      }
      if (kind === "run") last = [...results(database, readFileSync(argument, "utf8"), argument)].at(-1);
      else if (kind !== "test" && !last) throw new Error("There is no query to take rows from.");
      if (kind === "columns") {
        const [wanted, got] = [argument.split(",").map((name) => name.trim()), last.columns].map((names) => names.join(", "));
        if (wanted.toLowerCase() !== got.toLowerCase()) throw mismatch("The columns differ.", wanted, got);
      }
      if (!kind.startsWith("expect")) last = own() ?? last;
      else {
        const [expected, ...later] = results(database, argument + "\n" + sql, file, line);
        const answer = compare(last.rows, expected?.rows ?? [], kind === "expect in order");
        if (last.file !== file) answers.set(last.file, (answers.get(last.file) ?? new Set()).add(answer));
        last = later.at(-1);
      }
    } catch (error) {
      error.at ??= file + ":" + line;
      throw error;
    }
  }
  if (!steps.some(({ kind }) => kind.startsWith("expect"))) throw new Error("This test expects nothing.");
}

const answers = new Map();
let failed = false;
for (const file of testFiles) {
  const send = (record) => console.log(JSON.stringify({ file, ...record }));
  for (const { name, steps } of parse(file)) {
    if (failed && mode === "quick") break;
    try {
      runTest(file, steps, answers);
      send({ type: "test", name, skipped: false });
    } catch ({ message, at, assertion }) {
      failed = true;
      send({ type: "test", name, skipped: false, failure: { message, at, assertion } });
      if (PARSE_ERROR.test(message)) send({ type: "crash", syntax: true, failure: { message, at } });
    }
  }
  const [constant] = [...answers].find(([, seen]) => seen.size < 2) ?? [];
  if (constant && !failed && file === testFiles.at(-1)) {
    const message = "a query of constants would pass for " + constant + ". Test it on two data sets that give different rows.";
    send({ type: "crash", syntax: false, failure: { message } });
  }
  send({ type: "done" });
}
`;
