import { lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { HostProgram } from "../host/own-node.ts";
import type { Mounts } from "../isolation.ts";
import { INSIDE, type Places, placesInside } from "../job-wrapper.ts";

const PROGRAM_PREFIX = "/runtime";
export const SANDBOX_PATH = `${PROGRAM_PREFIX}/bin:/usr/bin:/bin`;

/** The system's programs and libraries. The rest of /usr stays out: /usr/local and /usr/src hold people's own files. */
const SYSTEM = [
  ...["/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/bin", "/lib", "/lib64"],
  ...["/etc/ld.so.cache", "/etc/alternatives", "/usr/share/nodejs", "/usr/share/icu"],
];

function isSystem(path: string): boolean {
  return SYSTEM.some((folder) => `${path}/`.startsWith(`${folder}/`));
}

/** Left to itself, bwrap may create the parents for their owner alone, and as root that is not the job. */
function mounted(source: string, target: string, writable = false): string[] {
  return ["--perms", "0755", "--dir", dirname(target), writable ? "--bind" : "--ro-bind", source, target];
}

export function systemMounts(): string[] {
  return SYSTEM.flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : mounted(path, path);
  });
}

/** A prefix keeps its own path, which is written into its programs. */
export function ownMounts({ tools, shell, packages, warm, isWarming, state, exercise }: Mounts): string[] {
  return [
    ...[tools, shell].flatMap((prefix) => (prefix ? mounted(prefix, prefix) : [])),
    ...(packages ? mounted(packages, INSIDE.packages) : []),
    ...(warm ? mounted(warm, INSIDE.warm, isWarming) : []),
    ...(state ? mounted(state.path, state.writable ? INSIDE.root : INSIDE.state, state.writable) : []),
    ...(exercise ? mounted(exercise, INSIDE.exercise, true) : []),
  ];
}

export function placesOf(mounts: Mounts, slot: number): Places {
  const { tools, shell } = mounts;
  return {
    ...placesInside(mounts, slot, SANDBOX_PATH),
    tools: tools && `${tools}/prefix`,
    shell: shell && `${shell}/prefix`,
  };
}

/**
 * Gives a program file by file, so the rest of its prefix stays hidden. Libraries in the prefix keep their place
 * relative to the executable, which is how a relocatable build finds them.
 */
export function programMounts({ executable, libraries }: HostProgram): string[] {
  const prefix = dirname(dirname(executable));
  const own = libraries.filter((library) => !isSystem(library));
  return [
    ...mounted(executable, join(PROGRAM_PREFIX, "bin", basename(executable))),
    ...own.flatMap((library) =>
      mounted(library, library.startsWith(`${prefix}/`) ? join(PROGRAM_PREFIX, relative(prefix, library)) : library),
    ),
  ];
}
