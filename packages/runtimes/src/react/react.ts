import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { BUNDLER, bundleScript, exampleRefusal } from "../node/bundle.ts";
import { bundledTestJob, readBundledTests } from "../node/bundled-tests.ts";
import { CLEAN_UP, DOM_GLOBALS } from "../node/dom-globals.ts";
import { exampleJob } from "../node/node-jobs.ts";
import { NODE_RULES } from "../node/node-rules.ts";
import { NODE_PROBE, ON_NODE, versionOfPackage } from "../node/on-node.ts";
import { withOtherRunners } from "../node/other-runners.ts";
import { jsonFile, packageJson } from "../node/project-files.ts";
import { NO_TEST_FILE, readExample } from "../node/read-results.ts";
import type { Runtime, TestOptions } from "../runtime.ts";

const libraries = {
  "@testing-library/dom": "10.4.2",
  "@testing-library/jest-dom": "8.0.0",
  "@testing-library/react": "16.3.3",
  "@testing-library/user-event": "14.6.15",
  jsdom: "31.3.0",
  react: "19.3.1",
  "react-dom": "19.3.1",
};
const editorTypes = { "@types/node": "24.19.5", "@types/react": "19.3.4", "@types/react-dom": "19.3.0" };

const EXAMPLE_FILE = "example.tsx";
const DOM_FILE = ".dom.mjs";

const guide = [
  `Components use React ${libraries.react} and run on Node 24 in a jsdom page, which has no layout and ignores style sheets.`,
  "Write ES modules named *.jsx, or *.tsx in a course that uses TypeScript. JSX needs no import of React.",
  "Types are removed and not checked, so a gap must be about behaviour, never about a type alone.",
  'Import your own files with their extension, as in `import { Counter } from "./Counter.jsx"`.',
  "A stub must parse and keep every export, and fail a test.",
  "Do not write package.json, tsconfig.json or a lock file. Import only `node:` modules, react, react-dom, Testing Library and the course's packages.",
  "Tests are named *.test.jsx or *.test.tsx and use `node:test` and `node:assert/strict`. Give each a name that says what it checks.",
  "Tests use `render` and `screen` from @testing-library/react, and @testing-library/user-event. The page is cleared after each test.",
  "Find elements by role, label or text, and compare their text or properties, never the elements themselves. Render with at least two sets of props.",
  "An example shows its result by printing, as in `console.log(render(<Hello />).container.innerHTML)`.",
  ...NODE_RULES,
].join("\n");

function isTestFile(path: string): boolean {
  return /[^/]\.test\.[jt]sx$/.test(path);
}

function supportFiles(toolchain: Toolchain): SourceFile[] {
  const compilerOptions = {
    target: "es2024",
    module: "preserve",
    jsx: "react-jsx",
    types: ["node"],
    strict: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    noEmit: true,
    skipLibCheck: true,
  };
  return [
    packageJson(toolchain, { ...libraries, ...editorTypes }, { type: "module" }),
    jsonFile("tsconfig.json", { compilerOptions }),
  ];
}

async function test(files: SourceFile[], run: RunJobs, { quick = false }: TestOptions = {}): Promise<RunResult> {
  // Beside tests of components, those of hooks and helpers need no JSX.
  const tests = files.filter(({ path }) => /[^/]\.test\.([jt]sx|m?[jt]s)$/.test(path));
  if (tests.length === 0) return NO_TEST_FILE;
  return withOtherRunners({ files, tests, dom: true }, run, async (own) => {
    const [tested] = await run(bundledTestJob(files, own, quick, { path: DOM_FILE, content: DOM_GLOBALS + CLEAN_UP }));
    return readBundledTests(tested, own, quick);
  });
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const options = { build: bundleScript([EXAMPLE_FILE]), preload: [{ path: DOM_FILE, content: DOM_GLOBALS }] };
  const [ran] = await run(exampleJob({ path: EXAMPLE_FILE, content: code }, options));
  return exampleRefusal(ran) ?? readExample(ran);
}

export const react: Runtime = {
  name: "react",
  label: "React",
  purpose:
    "Renders React components and hooks (JSX or TSX) in jsdom and tests what a user would see and do, but not layout, styles or types. React and Testing Library are included; other packages are npm packages.",
  checker: "Testing Library",
  signs: { words: /\breact\b/i, fences: /^[jt]sx$/ },
  ...ON_NODE,
  packages: { ...BUNDLER, ...libraries },
  versionScripts: { React: versionOfPackage("react") },
  probe: [{ path: "probe.test.jsx", content: NODE_PROBE }],
  exampleFile: EXAMPLE_FILE,
  fence: "jsx",
  guide,
  testNames: "*.test.jsx or *.test.tsx",
  isTestFile,
  supportFiles,
  test,
  example,
};
