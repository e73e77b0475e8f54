import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import { openSandbox } from "@coursewright/isolation";
import { testCache, testSandbox } from "@coursewright/testkit/sandbox";
import { afterAll, expect, test } from "vitest";
import { cart, folder, writeWheel } from "./runtimes-samples.ts";

const home = await mkdtemp(join(tmpdir(), "python-"));
const env = { ...process.env, PIP_CONFIG_FILE: "/dev/null", PIP_NO_INDEX: "1", PIP_FIND_LINKS: home };
const sandbox = openSandbox({ isolation: "bubblewrap", cacheDir: testCache, env, limits: { seconds: 90 } });
writeWheel(home, "greeting", "1.0", { "greeting.py": "WORD = 'one'" });
writeWheel(home, "greeting", "2.0", { "greeting.py": "WORD = 'two'" });
const toolchain: Toolchain = { runtime: "python", packages: { greeting: "1.0" } };

afterAll(() => rm(home, { recursive: true }));

function run(files: SourceFile[]): Promise<RunResult> {
  return sandbox.session(toolchain, (session) => session.test(files));
}

test("gives a result for each test, the same on every run", async () => {
  expect((await run(cart("return sum(prices)"))).outcome).toBe("passed");
  const wrong = cart("return object() if prices else 0");
  const result = await run(wrong);
  expect(result).toMatchObject({
    outcome: "failed",
    tests: [
      { name: "test_adds", passed: false, message: expect.stringMatching(/== 5.*At test_cart.py:4$/s) },
      { name: "test_empty", passed: true },
    ],
  });
  expect(await run(wrong)).toEqual(result);
});

test("what the learner's code prints is kept for them, without the runner's own report", async () => {
  const files = cart("print('my note'); return sum(prices) + 1");
  const printed = await sandbox.session(toolchain, (session) => session.test(files).then(session.printed));
  expect(printed).toBe("my note\nmy note");
});

const unit = (body: string): string => `import unittest\nclass T(unittest.TestCase):\n  def test_a(self):\n    ${body}`;

test.for([
  ["unittest", unit("self.assertTrue(1)"), "passed"],
  ["a failing subtest", unit("with self.subTest(): self.fail()"), "failed"],
  ["an empty file", "", "no-tests"],
  ["a skipped test", "import pytest\ndef test_a(): pytest.skip()", "failed"],
  ["an expected failure", "import pytest\n@pytest.mark.xfail\ndef test_a(): assert 0", "failed"],
  ["an exit with code 0", "import os\ndef test_a(): pass\ndef test_b(): os._exit(0)", "crashed"],
  ["pytest.exit", "import pytest\ndef test_a(): pass\ndef test_b(): pytest.exit('', 0)", "crashed"],
  ["a missing import", "import nothing\ndef test_a(): pass", "crashed"],
  ["bad syntax", "def test_a(:", "syntax-error"],
] as const)("%s", async ([, content, outcome]) => {
  expect((await run(folder({ "a_test.py": content }))).outcome).toBe(outcome);
});

test("finds a conftest and code in src, and ignores the folder's own settings", async () => {
  const files = folder({
    "src/shop.py": "PRICE = 1",
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef price(): return 2",
    "tests/test_shop.py": "import shop\ndef test_a(price): assert price == 2\ndef test_b(): assert shop.PRICE == 2",
    "pytest.ini": "[pytest]\naddopts = -k test_a",
  });
  expect((await run(files)).tests.map((one) => one.passed)).toEqual([true, false]);
});

test("an example sees the pinned package and none of the machine's, and shows its own traceback", async () => {
  expect(
    await sandbox.session(toolchain, (session) => session.example("import greeting\nprint(greeting.WORD)\nimport apt")),
  ).toEqual({
    ok: false,
    output: `one
Traceback (most recent call last):
  File "example.py", line 3, in <module>
    import apt
ModuleNotFoundError: No module named 'apt'
Exited with code 1.`,
  });
});

test("a package with no wheel is refused, and its code does not run", async () => {
  await mkdir(join(home, "source-1.0"));
  await writeFile(join(home, "source-1.0/setup.py"), `open(${JSON.stringify(join(home, "ran"))}, "w")`);
  execFileSync("tar", ["-czf", "source-1.0.tar.gz", "source-1.0"], { cwd: home });
  const installing = sandbox.prepare({ ...toolchain, packages: { source: "1.0" } });
  await expect(installing).rejects.toMatchObject({
    permanent: true,
    message: expect.stringContaining("no wheel of source==1.0"),
  });
  expect(existsSync(join(home, "ran"))).toBe(false);
});

test.for([
  ["typescript", "TypeScript", "7.1.2"],
  ["javascript", "Node", process.versions.node],
  ["react", "React", expect.stringMatching(/^19\./)],
  ["sql", "SQLite", process.versions.sqlite],
] as const)("names the tool of %s", async ([runtime, tool, version]) => {
  expect(await testSandbox("bubblewrap").toolVersions({ runtime, packages: {} })).toContainEqual({ tool, version });
});
