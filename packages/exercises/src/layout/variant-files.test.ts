import { arithmetic, notesApi, plain, withFastify } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { gapFile, solutionFiles, starterFiles, variantFiles } from "./variant-files.ts";

test("the solution loses its markers and nothing else", () => {
  expect(solutionFiles(arithmetic, plain)[0]?.content).toBe(
    "export function add(a: number, b: number): number {\n  return a + b;\n}\n",
  );
});

test("the starter has an instruction and a stub in each gap", () => {
  const [add, double] = starterFiles(arithmetic, plain);
  expect(add?.content).toBe(
    "export function add(a: number, b: number): number {\n  // TODO(add): Return the sum.\n  return 0;\n}\n",
  );
  expect(double?.content).toContain("TODO(double)");
});

test("a variant opens only the gaps named, also among others in one file", () => {
  const content = variantFiles(notesApi, withFastify, ["read"])[0]?.content;
  expect(content?.split("\n").slice(3, 7)).toEqual([
    "  const app = Fastify();",
    '  app.get("/notes", async () => ["milk"]);',
    "  // TODO(read): Give a note by its id.",
    '  const body = { type: "object", required: ["text"] };',
  ]);
});

test("the folder has the tests as written, and pins the packages with the runtime's own compiler", () => {
  const files = starterFiles(notesApi, { ...withFastify, packages: { ...withFastify.packages, typescript: "4.0.2" } });
  expect(files.map((file) => file.path)).toEqual(["app.ts", "app.test.ts", "package.json", "tsconfig.json"]);
  expect(files[1]).toEqual(notesApi.tests[0]);
  const { dependencies, devDependencies } = JSON.parse(files[2]?.content ?? "");
  expect(dependencies).toEqual({ fastify: "5.12.10" });
  expect(devDependencies.typescript).toBe("7.1.2");
});

test("a gap is found in its file, and an unknown one is an error", () => {
  expect(gapFile(arithmetic, "double")).toBe("src/double.ts");
  expect(() => gapFile(arithmetic, "halve")).toThrow(RangeError);
  expect(() => variantFiles(arithmetic, plain, ["halve"])).toThrow(RangeError);
});
