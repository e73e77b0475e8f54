import { arithmetic, plain } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { placeGaps } from "../layout/place-gaps.ts";
import { withEdits } from "../layout/placed-exercise.ts";
import { mutantsOf, placeFile } from "../testing/mutants-of.ts";
import { sitesOf } from "./make-mutants.ts";
import { restyle } from "./source-reading.ts";

async function gross(path: string, starter: string, solution: string, tests = ""): Promise<string[]> {
  const mutants = await mutantsOf(await placeFile(path, starter, solution), [{ path, content: tests }]);
  return mutants.filter((mutant) => mutant.gross).map(({ code }) => code);
}

test("the first constant is the value that the tests expect of that function", async () => {
  const [first] = await mutantsOf(placeGaps(arithmetic, plain), arithmetic.tests);
  expect(first).toEqual({ kind: "constant", gross: true, code: expect.stringContaining("  return 5;\n") });
});

test("only code within a gap is changed", async () => {
  const file = (line: string): string => `function f(a) {\n  if (a > 9) return a - 1;\n  a += 2;\n  ${line}\n}\n`;
  const mutants = await mutantsOf(await placeFile("f.js", file("// TODO"), file("return a * 3;")));
  expect(mutants.map(({ code }) => code)).toContain(file("return a + 3;"));
  expect(mutants.filter(({ code }) => !code.includes("if (a > 9) return a - 1;\n  a += 2;"))).toEqual([]);
});

test("a call whose result is not used is tried without its await", async () => {
  const file = (lines: string): string => `async function f(a) {\n  ${lines}\n}\n`;
  const mutants = await mutantsOf(
    await placeFile("f.js", file("// TODO"), file("await save(a); return await load(a);")),
  );
  expect(mutants.filter(({ kind }) => kind === "dropped-await").map(({ code }) => code)).toEqual([
    file("void save(a); return await load(a);"),
  ]);
});

test("a constant is not gross in a helper, nor in a function with no input", async () => {
  const solution = "def is_fine(n):\n    return n > 0\n\ndef size():\n    return 2 ** 8\n";
  expect(await gross("a.py", "def size():\n    pass\n", solution, "assert size() == 256")).toEqual([]);
});

test("a branch must be taken if no test expects its value, unless that only reports an error", async () => {
  const file = (a: string): string =>
    `def f(n):\n    if ${a}:\n        return "many"\n    if n < 0:\n        return "invalid"\n    return "few"\n`;
  const dropped = async (tests: string) =>
    (await gross("a.py", "def f(n):\n    pass\n", file("n > 9"), tests)).filter((code) => code.includes("if False"));
  expect(await dropped('assert f(1) == "few"')).toEqual([file("False")]);
  expect(await dropped('assert f(10) == "many"')).toEqual([]);
});

test("tests that only bound a result are tried with plain values", async () => {
  const file = (line: string): string => `def f(n) -> int:\n    ${line}\n`;
  expect(await gross("a.py", file("pass"), file("return n * 2"), "assert f(2) > 0\nassert f(3) < 9")).toContain(
    file("return 1"),
  );
});

test("a variable worked out from given data is tried as a constant", async () => {
  const file = (value: string): string => `const prices = [2, 3];\nexport const total = ${value};\n`;
  expect(await gross("a.js", file("0"), file("sum(prices)"), "assert.equal(total, 5);")).toEqual([file("5")]);
});

test("a flipped condition is gross only where every call reaches it", async () => {
  const file = (a: string, b: string): string =>
    `def f(n):\n    if ${a}:\n        return n\n    if ${b}:\n        return -n\n`;
  const flipped = (await gross("a.py", "def f(n):\n    pass\n", file("n", "m"))).filter((code) => code.includes("not"));
  expect(flipped).toEqual([file("not (n)", "m")]);
});

test("`any` is gross for a type that the learner writes, and not for a solution's own", async () => {
  const solution = "type Own = string;\n\nexport const a = 1;\nexport type Id<T> = T[];\n";
  expect(await gross("a.ts", "export const a = 1;\nexport type Id = unknown;\n", solution)).toEqual([
    solution.replace("T[]", "any"),
  ]);
});

test("a component is given the props of its first test", async () => {
  const file = (line: string): string => `export function Hi({ who }) {\n  return ${line};\n}\n`;
  const mutants = await gross("a.jsx", file("null"), file("<b>{who}</b>"), 'render(<Hi who="Al" />);');
  expect(mutants[0]).toBe(file('<b>{("Al")}</b>'));
});

test("Terraform loses its resources, and gives an ARN for an ID", async () => {
  const solution = 'resource "aws_vpc" "a" {}\noutput "id" {\n  value = aws_vpc.a.id\n}\n';
  const tests = 'run "a" {\n  assert {\n    condition = output.id == "vpc-1"\n  }\n}\n';
  expect(await gross("a.tf", "# TODO\n", solution, tests)).toEqual([
    '\noutput "id" {\n  value = "vpc-1"\n}\n',
    solution.replace("a.id", "a.arn"),
  ]);
});

test("a query loses each filter, up to its closing bracket", async () => {
  expect(await gross("a.sql", "-- TODO\n", "SELECT a FROM (SELECT a FROM t WHERE f(a)) ORDER BY a;\n")).toEqual([
    "SELECT a FROM (SELECT a FROM t ) ORDER BY a;\n",
  ]);
});

test("a script loses each command but those that only look", async () => {
  expect(await gross("a.sh", "# TODO\n", "git status\ngit tag v1\necho a > b\n")).toEqual([
    "git status\n:\necho a > b\n",
    "git status\ngit tag v1\n:\n",
  ]);
});

test("another style renames locals and adds spaces, but not in strings, fields or keywords", async () => {
  const exercise = await placeFile(
    "a.py",
    "def f(a):\n    pass\n",
    'def f(a):\n    n = a.n\n    return g(n=n, s="n (")\n',
  );
  const [file] = withEdits(exercise.solution, restyle(await sitesOf(exercise, [])));
  expect(file?.content).toBe('def  f ( a):\n    n_n_  =  a.n\n    return  g ( n=n_n_,  s="n (")\n');
});

test.for([
  [
    "f.go",
    (body) => `package f\n\nfunc F(a int) int {\n\t${body}\n}\n`,
    "return 0",
    "if a > 9 {\n\t\treturn 9\n\t}\n\treturn a + 1",
  ],
  ["f.rs", (body) => `pub fn f(a: i32) -> i32 {\n    ${body}\n}\n`, "0", "if a > 9 { return 9; }\n    a + 1"],
  [
    "F.java",
    (body) => `class F {\n  int f(int a) {\n    ${body}\n  }\n}\n`,
    "return 0;",
    "if (a > 9) return 9;\n    return a + 1;",
  ],
])("%s gets constants, a changed condition and a slip from its grammar", async ([path, file, stub, solution]) => {
  const mutants = await mutantsOf(await placeFile(path, file(stub), file(solution)));
  expect(mutants.some(({ kind, code }) => kind === "constant" && /true\)? \{? ?return/.test(code))).toBe(true);
  expect(mutants.map(({ code }) => code)).toContain(file(solution.replace("a + 1", "a - 1")));
  expect(mutants.some(({ code }) => code.includes("!(a > 9)"))).toBe(true);
});
