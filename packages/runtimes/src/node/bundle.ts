import type { ExampleRun, RunResult } from "@coursewright/contracts";
import type { JobResult } from "../job.ts";
import { SandboxError } from "../sandbox-error.ts";
import { shellWord } from "../shell-word.ts";
import { shorten } from "../shorten.ts";
import { builtPath } from "./node-jobs.ts";

export const BUNDLER = { esbuild: "0.28.2" };

/** The native program itself: the `esbuild` command is a Node script that only finds it. */
const ESBUILD =
  'set -- "$PACKAGES"/node_modules/@esbuild/*/bin/esbuild; GOMAXPROCS=2 "$1" --log-level=error --color=false';
const REFUSED = "\u001enot built";
const MAX_ERRORS = 20;
const ERROR = /^\S+ \[ERROR\] (.*)(?:\n\n {4}(.*:\d+):\d+:$)?/gm;
/** Errors in code that parses. */
const LINK_ERROR = /^(Could not resolve|No matching export|No loader is configured|Cannot assign to|Ambiguous import)/;

/** What CommonJS files expect to find. A bundle's own declarations of these names hide them. */
const BANNER = `Object.assign(globalThis, {
require: process.getBuiltinModule("node:module").createRequire(import.meta.url),
__dirname: import.meta.dirname, __filename: import.meta.filename });`;

const BUNDLE_FLAGS = [
  "--bundle --packages=external --platform=node --format=esm --target=node24 --keep-names --tree-shaking=false",
  "--sourcemap=inline --sources-content=false --jsx=automatic --loader:.js=jsx --loader:.css=empty --loader:.svg=dataurl",
  `--banner:js=${shellWord(BANNER)}`,
].join(" ");

function orRefuse(flags: string): string {
  return `${ESBUILD} ${flags} || { echo '${REFUSED}' >&2; exit 1; }`;
}

/** A `build` script: each entry and the files it imports become one module that Node can run. */
export function bundleScript(entries: string[]): string {
  return entries
    .map((entry) => orRefuse(`${BUNDLE_FLAGS} ${shellWord(`./${entry}`)} --outfile=${shellWord(builtPath(entry))}`))
    .join("; ");
}

/** A script that only parses the files. */
export function parseScript(paths: string[]): string {
  return paths.map((path) => orRefuse(`${shellWord(`./${path}`)} >/dev/null`)).join("; ");
}

/** The result of a job whose code the bundler refused, if it did. */
export function refusal(result: JobResult): RunResult | undefined {
  if ("stopped" in result || result.stdout !== "" || !result.stderr.trimEnd().endsWith(REFUSED)) return undefined;
  const errors = [...result.stderr.matchAll(ERROR)].slice(0, MAX_ERRORS);
  if (errors.length === 0) throw new SandboxError(`The bundler failed: ${shorten(result.stderr.trim(), 300)}`);
  return {
    outcome: errors.every(([, text = ""]) => LINK_ERROR.test(text)) ? "crashed" : "syntax-error",
    tests: [],
    diagnostics: errors.map(([, text, place]) => shorten(place ? `${place}: ${text}` : `${text}`, 800)),
  };
}

export function exampleRefusal(result: JobResult): ExampleRun | undefined {
  const refused = refusal(result);
  return refused && { ok: false, output: refused.diagnostics.join("\n") };
}
