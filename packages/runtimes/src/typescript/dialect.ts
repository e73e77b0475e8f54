import type { SourceFile } from "@coursewright/contracts";
import { importsLoosely } from "../node/bundled-tests.ts";

const NOT_ERASABLE =
  /^[ \t]*(?:export\s+)?(?:const\s+)?(?:enum|namespace)\s+\w+\s*\{|\bconstructor\s*\((?:[^{}]*,)?\s*(?:public|private|protected|readonly)\s+\w/m;
const EXPORTED_TYPE = /^[ \t]*export\s+(?:type|interface)\s+(\w+)/gm;
const VALUE_IMPORT = /^[ \t]*import\s+(?:\w+\s*,\s*)?\{([^}]*)\}\s*from\s*["']\./gm;

function importsTypesAsValues(sources: SourceFile[]): boolean {
  const matches = (pattern: RegExp): string[] =>
    sources.flatMap(({ content }) => [...content.matchAll(pattern)].map(([, text = ""]) => text));
  const types = new Set(matches(EXPORTED_TYPE));
  return matches(VALUE_IMPORT).some((names) =>
    names.split(",").some((name) => types.has(name.trim().split(/\s/)[0] ?? "")),
  );
}

/** True for TypeScript that Node cannot run as it stands, since it was written for a bundler. */
export function needsBundler(files: SourceFile[]): boolean {
  const sources = files.filter((file) => /\.[cm]?ts$/.test(file.path));
  return (
    importsLoosely(sources, files) ||
    sources.some((file) => NOT_ERASABLE.test(file.content)) ||
    importsTypesAsValues(sources)
  );
}

/** Jest and Vitest check no types, so the compiler has a say only where the tests are about them. */
export function checksTypes(tests: SourceFile[]): boolean {
  return tests.some(({ content }) => /@ts-expect-error|\b(?:expectTypeOf|assertType|Expect)\s*[<(]/.test(content));
}

/** The globals of the runner that is installed. */
export function runnerTypes(packages: object): SourceFile {
  const content =
    "vitest" in packages
      ? '/// <reference types="vitest/globals" />\n'
      : "declare const describe: any, xdescribe: any, it: any, xit: any, test: any, xtest: any, beforeAll: any, afterAll: any, beforeEach: any, afterEach: any, expect: any, jest: any;\n";
  return { path: ".runner.d.ts", content };
}

/** Laid over the fixed options. Jest's globals are `any`, so their callbacks' parameters are too. */
export const BUNDLER_OPTIONS = {
  module: "preserve",
  erasableSyntaxOnly: false,
  verbatimModuleSyntax: false,
  noImplicitAny: false,
  strictPropertyInitialization: false,
};
