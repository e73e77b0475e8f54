import type { SourceFile } from "@coursewright/contracts";
import type { Job } from "../job.ts";
import { shellWord } from "../shell-word.ts";
import { EXAMPLE_SETUP, TEST_HARNESS } from "./harness.ts";
import { jsonFile } from "./project-files.ts";

export const LINK_PACKAGES = 'ln -s "$PACKAGES/node_modules" node_modules';

/** The heap may grow past the sandbox's memory limit, so that the same limit stops a run on every machine. */
export const NODE =
  "node --max-old-space-size=1024 --disable-warning=ExperimentalWarning --disable-warning=MODULE_TYPELESS_PACKAGE_JSON";

export interface NodeOptions {
  /** Node tells ES modules from CommonJS by each file's syntax. Otherwise all are ES modules. */
  detectModules?: boolean;
  /** A script that writes each entry file to `builtPath`, from where it is then run. It exits if it cannot. */
  build?: string;
  /** Modules to load first, in order. */
  preload?: SourceFile[];
}

/** Beside its source, so that paths relative to `import.meta` hold. */
export function builtPath(path: string): string {
  return `${path}.built.mjs`;
}

function start({ detectModules, build, preload = [] }: NodeOptions) {
  return {
    files: [jsonFile("package.json", detectModules ? {} : { type: "module" }), ...preload],
    prepare: build ? `${LINK_PACKAGES}; ${build}` : LINK_PACKAGES,
    node: build ? `${NODE} --enable-source-maps` : NODE,
    modules: preload.map(({ path }) => `./${path}`),
    entry: (path: string) => (build ? builtPath(path) : path),
  };
}

/** One process a test file, without the parent process that `node --test` adds. Records go to standard output. */
export function testJob(
  files: SourceFile[],
  testFiles: string[],
  options: NodeOptions & { quick?: boolean } = {},
): Job {
  const { files: added, prepare, node, modules, entry } = start(options);
  const runs = testFiles.map((file) => {
    const words = [file, options.quick ? "quick" : "full", ...modules, entry(file)].map(shellWord).join(" ");
    // Without NODE_TEST_CONTEXT, one `test.only` would silently drop every other test.
    return `NODE_TEST_CONTEXT=sandbox ${node} --test-reporter=./.harness.mjs .harness.mjs ${words} 3>&1 1>&2`;
  });
  return {
    files: [...files, ...added, { path: ".harness.mjs", content: TEST_HARNESS }],
    script: `${prepare}; ${runs.join(options.quick ? " && " : "; ")}`,
  };
}

export function exampleJob(file: SourceFile, options: NodeOptions = {}): Job {
  const { files: added, prepare, node, modules, entry } = start(options);
  const imports = ["./.setup.mjs", ...modules].map((path) => `--import ${path}`).join(" ");
  return {
    files: [file, ...added, { path: ".setup.mjs", content: EXAMPLE_SETUP }],
    script: `${prepare}; exec ${node} ${imports} ${shellWord(entry(file.path))} 2>&1`,
  };
}
