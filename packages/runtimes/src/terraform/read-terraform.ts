import { posix } from "node:path";
import type { RunResult, SourceFile, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { finishedRun, jsonLines, runResult } from "../run-result.ts";
import { providerNames } from "./providers.ts";
import { steadyTerraform, withoutMockValues } from "./terraform-shell.ts";

const Diagnostic = z.object({
  severity: z.string(),
  summary: z.string(),
  detail: z.string().default(""),
  range: z.object({ filename: z.string(), start: z.object({ line: z.number() }) }).optional(),
  snippet: z
    .object({ values: z.array(z.object({ traversal: z.string(), statement: z.string() })).nullish() })
    .optional(),
});
type Diagnostic = z.infer<typeof Diagnostic>;

/** A line of `terraform -json`, or the job's own line that names the folder of those that follow. */
const Line = z.object({
  root: z.string().optional(),
  "@testfile": z.string().optional(),
  "@testrun": z.string().optional(),
  diagnostic: Diagnostic.optional(),
  test_run: z.object({ status: z.string().optional() }).optional(),
  test_summary: z.object({}).optional(),
});

const PARSE_ERROR =
  /^(Argument or block definition required|Argument definition required|Unclosed |Unterminated |Unbalanced |Invalid (expression|character|block definition|multi-line string|single-argument block|escape sequence|'for' expression|attribute name)|Missing (newline|expression|item separator|attribute (separator|value)|key\/value separator|argument separator|false expression|close bracket)|Extra characters after)/;
const NOT_INSTALLED =
  /^Failed to (query available provider packages|install provider|download module)|^Error accessing remote module/;
const UNKNOWN_VALUE = /^Unknown condition (value|run)/;
const UNKNOWN_ADVICE =
  "This assertion reads a value that is unknown at plan time. Use `command = apply` with a mock provider, or assert on a value that the configuration sets.";
const NOT_RUN = "Not run, because an earlier run in this file had an error.";
const RANDOM_PROVIDERS = ["random", "time", "tls"];

function describer(files: SourceFile[]): (diagnostic: Diagnostic, root: string) => string {
  const source = files.map((file) => file.content).join("\n");
  const hasSteadyValues = !providerNames(files).some((name) => RANDOM_PROVIDERS.includes(name));
  return ({ summary, detail, range, snippet }, root) => {
    const place = range ? `${posix.join(root, range.filename)}:${range.start.line}: ` : "";
    if (UNKNOWN_VALUE.test(summary)) return place + UNKNOWN_ADVICE;
    const said = summary === "Test assertion failed" ? detail : `${summary}. ${detail}`;
    const values = hasSteadyValues ? (snippet?.values ?? []) : [];
    const lines = [place + said.trim(), ...values.map(({ traversal, statement }) => `${traversal} ${statement}`)];
    const text = steadyTerraform(lines.join("\n"));
    return source.includes("mock_provider") ? withoutMockValues(text, source) : text;
  };
}

function refusal(summaries: string[]): RunResult["outcome"] {
  if (summaries.some((summary) => PARSE_ERROR.test(summary))) return "syntax-error";
  return summaries.some((summary) => NOT_INSTALLED.test(summary)) ? "crashed" : "type-error";
}

/** Each `run` block is one test. An error outside all of them means that Terraform refused the files. */
export function readTerraform(result: JobResult, files: SourceFile[], testFiles: string[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const describe = describer(files);
  let root = ".";
  const lines = jsonLines(result.stdout, Line).map((line) => {
    root = line.root ?? root;
    return { ...line, folder: root, file: posix.join(root, line["@testfile"] ?? ""), run: line["@testrun"] };
  });
  const errors = lines.flatMap(({ diagnostic, folder, file, run }) =>
    diagnostic?.severity === "error"
      ? [{ file, run, summary: diagnostic.summary, text: describe(diagnostic, folder) }]
      : [],
  );
  const ended = lines.filter((line) => line.test_run?.status);
  const tests = ended.map(({ file, run = "", test_run }): TestResult => {
    const own = errors.filter((error) => error.file === file && error.run === run).map((error) => error.text);
    const passed = test_run?.status === "pass";
    const message = passed ? "" : own.sort().join("\n") || NOT_RUN;
    return { name: testFiles.length > 1 ? `${file}: ${run}` : run, passed, message };
  });

  // This one only announces the others.
  const general = errors.filter(({ run, summary }) => !run && !summary.startsWith("Terraform encountered problems"));
  if (general.length > 0) {
    return runResult(refusal(general.map(({ summary }) => summary)), tests, general.map(({ text }) => text).sort());
  }
  if (lines.filter((line) => line.test_summary).length < lines.filter((line) => line.root).length) {
    return runResult("crashed", tests, [
      `Terraform ended before its tests finished. ${steadyTerraform(result.stderr)}`.trim(),
    ]);
  }
  const unknown = errors.filter(({ summary }) => UNKNOWN_VALUE.test(summary)).map(({ text }) => text);
  return finishedRun(
    tests,
    testFiles.filter((path) => !ended.some(({ file }) => file === path)),
    unknown,
  );
}
