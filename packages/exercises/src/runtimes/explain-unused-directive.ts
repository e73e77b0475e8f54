import type { SourceFile } from "@coursewright/contracts";

const UNUSED = /^(.+)\((\d+),\d+\): error TS2578: .*/;

/** The compiler's words for a type that is too loose seem to blame the test, and do not say what got through. */
export function explainUnusedDirective(error: string, files: SourceFile[]): string {
  const [, path, line] = UNUSED.exec(error) ?? [];
  const after = files.find((file) => file.path === path)?.content.split("\n") ?? [];
  const misuse = after.slice(Number(line)).find((each) => !/^\s*(\/\/.*)?$/.test(each.trimEnd()));
  if (!misuse) return error;
  return error.replace(
    /(?<=TS2578: ).*/,
    () => `A type is too loose. It should refuse: ${misuse.trim().slice(0, 200)}`,
  );
}
