import type { SourceFile } from "@coursewright/contracts";

/** The compiler reads none of these directly after a quote, where one may be part of a literal type. */
const SUPPRESSION = /(?<!["'`])@ts-(?:nocheck|ignore|expect-error)/gi;

/**
 * The compiler's copy of a file, in which suppression comments hide nothing. Lines and columns stay as they are.
 * `@ts-expect-error` is also how a test proves that a type refuses something, so the caller says where it counts.
 */
export function disarmSuppressions(file: SourceFile, mayExpectErrors: boolean): SourceFile {
  const content = file.content.replace(SUPPRESSION, (directive) =>
    mayExpectErrors && directive === "@ts-expect-error" ? directive : directive.replace("-", "_"),
  );
  return { path: file.path, content };
}
