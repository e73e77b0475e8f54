import type { SourceFile, Toolchain } from "@coursewright/contracts";

const PROJECT_FILE =
  /(^|\/)(package\.json|[tj]sconfig(\.[^/]*)?\.json|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun|deno)\.lockb?)$/i;

/** An exercise about the compiler's options has the learner write this one. Nothing but its own tests reads it. */
export const PRACTICE_CONFIG = "tsconfig.app.json";

/** True for a manifest, a compiler configuration or a lock file. */
export function isProjectFile(path: string): boolean {
  return path !== PRACTICE_CONFIG && PROJECT_FILE.test(path);
}

export function jsonFile(path: string, value: object): SourceFile {
  return { path, content: `${JSON.stringify(value, null, 2)}\n` };
}

/** The manifest of the learner's folder: the course's packages, and the runtime's `tools`. */
export function packageJson({ packages }: Toolchain, tools: Record<string, string>, fields: object): SourceFile {
  const own = Object.entries(packages).filter(([name]) => !Object.hasOwn(tools, name));
  return jsonFile("package.json", {
    private: true,
    ...fields,
    dependencies: Object.fromEntries(own.sort(([a], [b]) => (a < b ? -1 : 1))),
    devDependencies: tools,
  });
}
