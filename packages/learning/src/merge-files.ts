import type { SourceFile } from "@coursewright/contracts";

export function contentOf(files: SourceFile[], path: string): string | undefined {
  return files.find((file) => file.path === path)?.content;
}

/** An editor or Git may change a file's line endings, which is no edit. */
export function isSameText(a: string | undefined, b: string | undefined): boolean {
  return a?.replaceAll("\r\n", "\n") === b?.replaceAll("\r\n", "\n");
}

/** The paths that one side lacks, or has other text in. */
export function differingPaths(a: SourceFile[], b: SourceFile[]): string[] {
  return [...new Set([...a, ...b].map(({ path }) => path))].filter(
    (path) => !isSameText(contentOf(a, path), contentOf(b, path)),
  );
}

/** Null removes the file. */
export function withFile(files: SourceFile[], path: string, content: string | null): SourceFile[] {
  return [...files.filter((file) => file.path !== path), ...(content === null ? [] : [{ path, content }])];
}

/** Takes in what `theirs` changed since `base`. A file that both changed stays mine, and is a clash. */
export function mergeFiles(
  base: SourceFile[],
  mine: SourceFile[],
  theirs: SourceFile[],
): { files: SourceFile[]; clashes: string[] } {
  const edited = differingPaths(base, mine);
  const arrived = differingPaths(base, theirs);
  return {
    files: arrived
      .filter((path) => !edited.includes(path))
      .reduce((files, path) => withFile(files, path, contentOf(theirs, path) ?? null), mine),
    clashes: differingPaths(mine, theirs).filter((path) => edited.includes(path) && arrived.includes(path)),
  };
}
