import type { SourceFile } from "@coursewright/contracts";
import { RUNTIMES } from "./list.ts";

/**
 * The files of a folder that must be written before the learner's own package manager is let loose on it. A model chose
 * the packages, so installing one must run none of its code: no install script, and no build from source.
 */
export function forOwnTools(files: SourceFile[]): SourceFile[] {
  return [...new Set(RUNTIMES.map(({ libraries }) => libraries))]
    .flatMap((libraries) => libraries?.guard?.(files) ?? [])
    .filter(({ path, content }) => content !== files.find((file) => file.path === path)?.content);
}
