import { posix } from "node:path";

interface Locked {
  name?: string;
  link?: boolean;
  resolved?: string;
  os?: string[];
  cpu?: string[];
  hasInstallScript?: boolean;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

/** The `packages` of package-lock.json, by folder. */
export type Lock = Record<string, Locked>;

/** The folder that Node would load `name` from. */
function locate(lock: Lock, from: string, name: string): string | undefined {
  const path = posix.join(from, "node_modules", name);
  const found = lock[path];
  if (found) return found.link ? found.resolved : path;
  return from === "." ? undefined : locate(lock, posix.dirname(from), name);
}

/** The folders of a package and of all that it needs to run. Optional native code is left out. */
export function neededBy(lock: Lock, start: string): string[] {
  const needed = new Set([start]);
  for (const from of needed) {
    const { dependencies, optionalDependencies = {}, peerDependencies, peerDependenciesMeta } = lock[from] ?? {};
    const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const path = locate(lock, from, name);
      const { os, cpu, hasInstallScript } = (path && lock[path]) || {};
      if (name in optionalDependencies && (!path || os || cpu || hasInstallScript)) continue;
      if (!path) throw new Error(`${from} needs ${name}, which package-lock.json lacks. Run npm install.`);
      needed.add(path);
    }
  }
  return [...needed];
}
