import type { SourceFile, Toolchain } from "@coursewright/contracts";
import { RUNTIMES, type Runtime, runtimeFor, type Use } from "@coursewright/runtimes";
import { readEnvironment } from "./read-environment.ts";

/** By the names of the test files. A runtime that is a server is meant only where the tools name that server. */
export function runtimeOf(files: SourceFile[], tools: object = {}): Runtime | undefined {
  return RUNTIMES.find(
    ({ isTestFile, server }) =>
      files.some(({ path }) => isTestFile(path)) && (!server || server.tools[0].name in tools),
  );
}

/** The toolchain of an exercise from elsewhere, and the libraries that it uses. Undefined if nothing is named as a test. */
export function findToolchain(files: SourceFile[]): { toolchain: Toolchain; uses: Use[] } | undefined {
  const { tools, requirements } = readEnvironment(files);
  const runtime = runtimeOf(files, tools);
  if (!runtime) return undefined;
  const uses = runtime.libraries?.usedBy([...files, ...requirements]) ?? [];
  return {
    toolchain: { runtime: runtime.name, packages: { ...runtime.packagesFor?.(files) }, ...(tools && { tools }) },
    uses: uses.filter(({ name }) => !Object.hasOwn(runtime.packages, name)),
  };
}

/** Adds each library that has no version in the toolchain yet. One that no registry could have is left to fail its import. */
export async function pinUses(
  toolchain: Toolchain,
  uses: Use[],
  releasesOf: (name: string) => Promise<string[]>,
): Promise<Toolchain> {
  const { libraries } = runtimeFor(toolchain.runtime);
  const packages = { ...toolchain.packages };
  for (const { name, version } of uses.filter((use) => !Object.hasOwn(packages, use.name))) {
    const chosen = typeof version === "string" ? version : version(await releasesOf(name));
    if (chosen && libraries?.name.test(name) && libraries.version.test(chosen)) packages[name] = chosen;
  }
  return { ...toolchain, packages };
}
