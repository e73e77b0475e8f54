import { createHash } from "node:crypto";
import type { Rule, RunResult, SourceFile, TestResult } from "@coursewright/contracts";
import { languageOf, RUNTIMES } from "./list.ts";

/** What tells the steps of an exercise apart in a run of all its tests. */
export interface Stepped {
  /** In order, each named as its step. */
  gaps: { name: string; tolerated?: string[] | undefined; rule?: Rule | null | undefined }[];
  /** The names of earlier milestones' tests. */
  kept: string[];
}

const STEP_IN_NAME = /(?:Test_?)?step[ _-]?(\d)(?!\d)[\s:_/>]*/i;

/** Undefined for a test that every step must pass. */
export function stepOfTest(name: string, kept: string[]): string | undefined {
  const number = kept.includes(name) ? undefined : STEP_IN_NAME.exec(name)?.[1];
  return number && `step-${number}`;
}

export function withoutStep(name: string): string {
  return name.replace(STEP_IN_NAME, "") || name;
}

/** The file and the line that a compiler's error starts with. */
export function placeOfError(diagnostic: string): string {
  return /^\S+?[(:]\d+([,:]\d+\)?)?/.exec(diagnostic)?.[0] ?? "";
}

/** Each word, with its file and line. */
function wordsOfCode({ path, content }: SourceFile): [word: string, place: string][] {
  const language = languageOf(path);
  if (!language || RUNTIMES.some(({ isTestFile }) => isTestFile(path))) return [];
  const notCode = new RegExp(
    String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'(?!\w)|/\*[\s\S]*?\*/|${RegExp.escape(language.comment)}.*`,
    "g",
  );
  const lines = content.replace(notCode, (text) => text.replace(/.+/g, " ")).split("\n");
  return lines.flatMap((code, index) => {
    const words = (path.endsWith(".sql") ? `${code.toLowerCase()} ${code.toUpperCase()}` : code).match(/[\w$]+/g);
    return words?.map((word): [string, string] => [word, `${path}:${index + 1}`]) ?? [];
  });
}

export function ruleTests({ name, rule }: Stepped["gaps"][number], files: SourceFile[]): TestResult[] {
  if (!rule) return [];
  const words = new Map(files.flatMap(wordsOfCode).toReversed());
  const listed = (some: string[]): string => some.map((word) => `\`${word}\``).join(" or ");
  const test = (what: string, passed: boolean, message: string): TestResult => ({
    ...{ name: `${name}: ${what}`, passed },
    message: passed ? "" : message,
  });
  const uses = rule.uses.some((word) => words.has(word));
  return [
    ...(rule.uses.length > 0 ? [test(`uses ${listed(rule.uses)}`, uses, "That is what this step practises.")] : []),
    ...rule.avoids.map((word) =>
      test(`does without ${listed([word])}`, !words.has(word), `Your code has it.\nAt ${words.get(word)}`),
    ),
  ];
}

/** A run of all the tests, as far as it is about this step and those before it. */
export function upToStep({ gaps, kept }: Stepped, step: string, result: RunResult, files: SourceFile[]): RunResult {
  const reached = gaps.slice(0, gaps.findIndex(({ name }) => name === step) + 1);
  const isReached = (owner: string | undefined): boolean => !owner || reached.some(({ name }) => name === owner);
  const tests = result.tests.filter(({ name }) => isReached(stepOfTest(name, kept)));
  const tolerated = result.outcome === "type-error" ? (reached.at(-1)?.tolerated ?? []) : [];
  const diagnostics = result.diagnostics.filter((text) => !tolerated.includes(placeOfError(text)));
  const hasRun = /^(passed|failed)$/.test(result.outcome) || (tolerated.length > 0 && diagnostics.length === 0);
  if (!hasRun) return { outcome: result.outcome, tests, diagnostics };

  const all = [...tests, ...reached.flatMap((gap) => ruleTests(gap, files))];
  if (all.some(({ passed }) => !passed)) return { outcome: "failed", tests: all, diagnostics };
  return tests.some(({ name }) => stepOfTest(name, kept) === step)
    ? { outcome: "passed", tests: all, diagnostics: [] }
    : { outcome: "no-tests", tests: all, diagnostics: [`No test has "${step.replace("-", " ")}" in its name.`] };
}

/** The same for two answers that fail in the same way. The line that an error names may be anywhere in the learner's code. */
export function failureSignature({ tests, diagnostics }: RunResult): string {
  const failed = tests
    .filter(({ passed }) => !passed)
    .map(({ name, message }) => name + message.replace(/\nAt .*$/, ""));
  const said = failed.length > 0 ? failed : diagnostics.map((text) => text.replace(placeOfError(text), ""));
  return createHash("sha256").update(JSON.stringify(said)).digest("hex").slice(0, 12);
}
