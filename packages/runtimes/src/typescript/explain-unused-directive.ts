import type { SourceFile } from "@coursewright/contracts";

const UNUSED = /^(.+)\((\d+),\d+\): error TS2578: .*/;

/** The compiler's words for a type that is too loose seem to blame the test, and do not say what got through. */
export function explainUnusedDirective(error: string, files: SourceFile[]): string {
  const [, path, line] = UNUSED.exec(error) ?? [];
  const lines = files.find((file) => file.path === path)?.content.split("\n") ?? [];
  const reason = /@ts-expect-error\W*(\w.*)/.exec(lines[Number(line) - 1] ?? "")?.[1];
  const misuse = lines.slice(Number(line)).find((each) => !/^\s*(\/\/.*)?$/.test(each.trimEnd()));
  if (!misuse) return error;
  const said = `A type is too loose. It should refuse: ${misuse.trim()}${reason ? ` (${reason.trim()})` : ""}`;
  return error.replace(/(?<=TS2578: ).*/, () => said.slice(0, 400));
}
