import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: join(import.meta.dirname, ".."),
  test: {
    include: ["e2e/**/*.test.ts"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // Each file starts whole stacks, and waits for them much of the time.
    maxWorkers: 2,
    // As in the unit tests: PGlite starts sooner.
    execArgv: ["--liftoff-only"],
    // Workspace packages load as they do in production: by Node, with types stripped.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
