import type { RunResult, SourceFile, TestResult } from "@coursewright/contracts";
import type { JobResult } from "../job.ts";
import { finishedRun, runResult } from "../run-result.ts";
import { steadyTerraform } from "../terraform/terraform-shell.ts";
import { SETUP_FILE } from "./command-jobs.ts";
import { RECORD } from "./harness.ts";

interface JobRecord {
  kind: string;
  label: string;
  text: string;
}

const TAP = /^(not )?ok\b[ \d]*-? *(.*)$/gm;
/** Lines that can neither fail nor test anything. */
const IDLE = /^\s*(#.*|set [-+].*|(echo|printf|cd)\b[^|&;]*|true|:|exit( 0)?)?\s*$/;

export function steadyCommands(text: string): string {
  return steadyTerraform(text)
    .replace(/(Planning|Execution) Time: [\d.]+ ms/g, "$1 Time: … ms")
    .replace(/actual time=[\d.]+ /g, "actual time=… ")
    .replace(/\/tmp\/tmp\.\w{6,10}/g, "/tmp/tmp.…")
    .replace(/\.tfstate\.\d{10}\.backup/g, ".tfstate.….backup");
}

function recordsOf(output: string): JobRecord[] {
  return output
    .split(RECORD)
    .slice(1)
    .map((record) => {
      const [, kind = "", label = "", text = ""] = /^(\w*) ?(.*)\n?([\s\S]*)/.exec(record) ?? [];
      return { kind, label, text: steadyCommands(text).trim() };
    });
}

function tapTests(output: string): TestResult[] {
  return [...output.matchAll(TAP)].map(([line, not, name]) => {
    const passed = !not && !/# *(skip|todo)\b/i.test(line);
    return { name: name || line, passed, message: passed ? "" : line };
  });
}

/** A script is judged by its `check` lines, else by the TAP that it prints, else as one test by its exit status. */
function testsOf({ path, content }: SourceFile, records: JobRecord[]): TestResult[] {
  const { label: status, text: output = "" } = records.findLast(({ kind }) => kind === "exit") ?? {};
  const tail = output.split("\n").slice(-15).join("\n");
  const stopped = {
    name: `${path} runs to its end`,
    passed: false,
    message: `${tail}\nIt ended with code ${status}.`.trim(),
  };
  const checks = records
    .filter(({ kind }) => kind === "pass" || kind === "fail")
    .map(({ kind, label, text }) => ({
      name: label,
      passed: kind === "pass",
      message: kind === "pass" ? "" : text || "The check's command failed.",
    }));
  const usesChecks =
    /^\s*check\s+["']/m.test(content) &&
    !/\bcheck\s*\(\)|function\s+check\b|^\s*(\.|source)\s+\S*(lib|helper|common)/m.test(content);
  if (checks.length > 0 || usesChecks)
    return records.some(({ kind }) => kind === "end") ? checks : [...checks, stopped];

  const tap = tapTests(output);
  if (tap.length > 0) return status === "0" || tap.some((test) => !test.passed) ? tap : [...tap, stopped];
  if (content.split("\n").every((line) => IDLE.test(line))) return [];
  return [status === "0" ? { name: path, passed: true, message: "" } : { ...stopped, name: path }];
}

export function readChecks(result: JobResult, testFiles: SourceFile[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const records = recordsOf(result.stdout);
  const [first] = records;
  if (first?.kind === "syntax") return runResult("syntax-error", [], [first.text.replace(/^\.\//gm, "")]);
  if (first?.kind === "setup") return runResult("crashed", [], [`${SETUP_FILE} failed:\n${first.text}`]);

  let current = "";
  const byFile = Map.groupBy(records, ({ kind, label }) => {
    if (kind === "file") current = label;
    return current;
  });
  const cutShort = testFiles.find(({ path }) => !byFile.get(path)?.some(({ kind }) => kind === "exit"));
  if (cutShort) return runResult("crashed", [], [`${cutShort.path}: the run ended before its tests finished.`]);
  const results = testFiles.map((file) => ({ path: file.path, tests: testsOf(file, byFile.get(file.path) ?? []) }));
  return finishedRun(
    results.flatMap(({ tests }) => tests),
    results.filter(({ tests }) => tests.length === 0).map(({ path }) => path),
  );
}
