// These programs run inside the sandbox. They are text so that they survive bundling.

/** Node queues writes to a full pipe, so a loop that prints would fill memory, and process.exit would lose output. */
const BLOCKING_OUTPUT = "for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);";

/** Loaded before an example. Node's own report of an uncaught error quotes its internals and its version. */
export const EXAMPLE_SETUP = `
${BLOCKING_OUTPUT}
process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return;
  console.error("Uncaught", error);
  process.exit(1);
});
`;

/**
 * Runs one test file and is its reporter too. It writes a JSON record a line to descriptor 3, apart from all that
 * the code prints. "done" comes only after the file has loaded and every test has reported, or in a quick run after
 * the first failure. Its arguments are the test file, "quick" or "full", and the modules to load for it, in order.
 */
export const TEST_HARNESS = String.raw`
import { writeSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

${BLOCKING_OUTPUT}
const [file, mode, ...modules] = process.argv.slice(2);
process.argv.length = 3;
// ES modules have URLs in a stack. CommonJS and source maps have paths.
const roots = [pathToFileURL(process.cwd()).href, process.cwd()].map(RegExp.escape).join("|");
const OWN_FRAME = new RegExp("^\\s+at (?:.*[ (])?(?:" + roots + ")/(?!\\.)(.*:\\d+):\\d+");
const LAST = "\u001elast";
const { stringify } = JSON;
const later = setTimeout;
const exit = process.exit.bind(process);
const send = (record) => writeSync(3, stringify({ file, ...record }) + "\n");
const show = (value) =>
  inspect(value, { depth: 6, compact: true, breakLength: Infinity, sorted: true }).slice(0, 4000);

function describe(thrown) {
  const error = thrown?.code === "ERR_TEST_FAILURE" ? (thrown.cause ?? thrown.message) : thrown;
  if (!(error instanceof Error)) return { message: (typeof error === "string" ? error : show(error)).slice(0, 4000) };
  const at = String(error.stack).split("\n").map((line) => OWN_FRAME.exec(line)?.[1]).find(Boolean);
  const message = String(error.message).slice(0, 4000);
  if (error.code !== "ERR_ASSERTION") return { at, message: error.name + ": " + message };
  const { operator, generatedMessage, expected, actual } = error;
  const assertion = { operator: String(operator), generated: !!generatedMessage, expected: show(expected), actual: show(actual) };
  return { at, message, assertion };
}

export default async function* report(events) {
  const open = [];
  let reachedLast = false;
  for await (const { type, data } of events) {
    if (type === "test:start") {
      open[data.nesting] = { name: data.name, isParent: false };
      if (data.nesting > 0) open[data.nesting - 1].isParent = true;
    } else if (type === "test:diagnostic" && data.nesting === 0 && data.message.startsWith("Error: ")) {
      send({ type: "crash", syntax: false, failure: { message: data.message.slice(0, 4000) } });
    } else if (type !== "test:pass" && type !== "test:fail") {
    } else if (data.name === LAST) {
      reachedLast = true;
      // A failed test often leaves a server open, which would keep the runner from ever finishing.
      later(() => process.emit("beforeExit", 0), 500).unref();
    } else {
      const { error, type: kind } = data.details;
      const skipped = [data.skip, data.todo, data.expectFailure].some((flag) => flag !== undefined && flag !== false);
      const isGroup = kind === "suite" || open[data.nesting]?.isParent;
      if (isGroup && !skipped && (!error || error.failureType === "subtestsFailed")) continue;
      const name = [...open.slice(0, data.nesting).map((parent) => parent.name), data.name].join(" > ");
      send({ type: "test", name: name.slice(0, 4000), skipped, failure: error && describe(error) });
      if (mode === "quick" && (skipped || error)) {
        send({ type: "done" });
        exit(1);
      }
    }
  }
  if (!reachedLast) return;
  send({ type: "done" });
  exit(0);
}

async function load() {
  for (const path of modules) await import(pathToFileURL(path).href);
}

// Not awaited: the runner imports this module as its reporter while the test file is still loading.
load().then(
  () => void test(LAST, { skip: true }),
  (error) => {
    send({ type: "crash", syntax: error?.code === "ERR_INVALID_TYPESCRIPT_SYNTAX", failure: describe(error) });
    exit(1);
  },
);
`;
