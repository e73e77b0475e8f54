import { defineConfig } from "vitest/config";

const TESTS = ["{packages,services,apps}/*/src/**/*.test.ts", "{scripts,bench,eval}/**/*.test.ts"];
/** These change the environment or the clock of their process. */
const ALONE = ["**/{open-engine,bedrock-engine}.test.ts"];

const settings = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Most tests wait on child processes, so more workers than cores still pays.
  maxWorkers: 3,
  // PGlite lives for seconds in a test, so optimising its WebAssembly costs more than it saves.
  execArgv: ["--liftoff-only"],
  // Workspace packages load as they do in production: by Node, with types stripped.
  experimental: { viteModuleRunner: false, nodeLoader: false },
};

export default defineConfig({
  test: {
    experimental: settings.experimental,
    globalSetup: "packages/testkit/src/platform/set-up-run.ts",
    projects: [
      // Loading the services anew for each file would be a third of the run.
      {
        test: {
          ...settings,
          name: "shared",
          include: TESTS,
          exclude: [...ALONE, "**/node_modules/**"],
          isolate: false,
        },
      },
      { test: { ...settings, name: "alone", include: ALONE, exclude: ["**/node_modules/**", ".tools/**"] } },
    ],
  },
});
