import type { RunResult, SourceFile } from "@coursewright/contracts";
import { solutionFiles } from "@coursewright/exercises";
import { MAX_FILES } from "@coursewright/runtimes";
import { arithmetic, plain, testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";

const sandbox = testSandbox("bubblewrap");

function solutionWith(paths: string[]): Promise<RunResult> {
  const extra: SourceFile[] = paths.map((path) => ({ path, content: "not code (" }));
  return sandbox.session(plain, (session) => session.test([...solutionFiles(arithmetic, plain), ...extra]));
}

test("ignores hidden files, installed packages and lock files in a learner's folder", async () => {
  const result = await solutionWith([".harness.mjs", ".git/a.ts", "node_modules/a/a.test.ts", "package-lock.json"]);
  expect(result.outcome).toBe("passed");
});

test.for(["../x.ts", "/x.ts", "src/Add.ts", "package.json/x.ts"])("runs nothing when given %s", async (path) => {
  expect(await solutionWith([path])).toEqual({ outcome: "crashed", tests: [], diagnostics: [expect.any(String)] });
});

test("refuses too many files", async () => {
  const result = await solutionWith(Array.from({ length: MAX_FILES }, (_, index) => `${index}.txt`));
  expect(result).toMatchObject({ outcome: "limit", diagnostics: [expect.stringContaining("at most 100 files")] });
});

test("runs nothing after it has ended", async () => {
  const ended = await sandbox.session(plain, async (session) => session);
  await expect(ended.example("")).rejects.toThrow("has ended");
});
