import type { SourceFile } from "@coursewright/contracts";
import type { InstallError } from "./install-error.ts";
import type { Env, Packages } from "./job.ts";
import type { Tool } from "./runtime.ts";

/** The user's settings for reaching a registry, for an install in a container. */
export interface RegistrySettings {
  /** They go into the install's home folder. */
  files: SourceFile[];
  env: Record<string, string>;
  /** Paths that the settings name. The install may read those that are folders: they are local mirrors. */
  folders?: string[];
}

/** `read` gives a file of the user's, or nothing if there is none. `home` is the install's home folder. */
export type CarrySettings = (
  env: Env,
  home: string,
  read: (path: string | undefined) => Promise<string>,
) => Promise<RegistrySettings>;

/** A library that an exercise from elsewhere uses. `choose` picks among the registry's releases, the best first. */
export interface Use {
  name: string;
  version: string | ((releases: string[]) => string | undefined);
}

/**
 * How a package manager's libraries are named and fetched. Several runtimes can share one. Its scripts run outside the
 * sandbox, with the network and the user's settings, so they must run no library's code. `$DOWNLOADS` is a cache.
 */
export interface Libraries {
  name: RegExp;
  version: RegExp;
  example: string;
  /** The one spelling of a name that the registry takes in several. */
  spelled?(name: string): string;
  /** What its scripts run. */
  tools: Tool[];
  /** Asks the registry for a library's releases. `read` gives them with the best first. */
  releases: { script(name: string): string; read(output: string): string[] };
  /** The files from which `install` puts these libraries into the current folder. */
  manifest(packages: Packages): SourceFile[];
  install: string;
  settings: CarrySettings;
  /** Of either script. It quotes none of the output, which may hold a registry's address and credentials. */
  failure(output: string, packages: Packages): InstallError;
  usedBy(files: SourceFile[]): Use[];
  /** What a folder must hold before the learner's own package manager is let loose on it. */
  guard?(files: SourceFile[]): SourceFile[];
}

/** The proxy variables, and those that `wanted` matches. */
export function networkVariables(env: Env, wanted: RegExp): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value && (wanted.test(name) || /^(https?|no)_proxy$/i.test(name)) ? [[name, value]] : [],
    ),
  );
}

/** The paths of the `file://` addresses in a text. */
export function localMirrorsIn(text: string): string[] {
  return [...text.matchAll(/file:\/\/(\/[^\s"'<,|]*)/g)].map(([, path = ""]) => path);
}

export function textOf(files: SourceFile[], name: RegExp): string {
  return files.flatMap(({ path, content }) => (name.test(path) ? [content] : [])).join("\n");
}

export function byName(packages: Packages): [name: string, version: string][] {
  return Object.entries(packages).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function listed(packages: Packages): string {
  return byName(packages)
    .map((each) => each.join(" ").trim())
    .join(", ");
}

export function newestFirst(versions: string[]): string[] {
  return [...new Set(versions)].sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

/** The least version that a range allows. */
export function leastOf(range: string): string {
  const [version = "", major, minor = "0", patch = "0"] = /(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-[\w.]+)?/.exec(range) ?? [];
  return version === "" || version.includes("-") ? version : `${major}.${minor}.${patch}`;
}
