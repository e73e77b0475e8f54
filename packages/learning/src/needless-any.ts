import type { SourceFile } from "@coursewright/contracts";

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const ANY = /(?:[:<,|=]|=>|\bas)\s*any\b(?!\s*[(:.])/;

function linesWithAny({ content }: SourceFile): number[] {
  const code = content.replace(COMMENT_OR_STRING, (text) => text.replace(/.+/g, ""));
  return code.split("\n").flatMap((line, index) => (ANY.test(line) ? index + 1 : []));
}

/** Where the learner wrote `any` in a file whose solution has none. Inside a function, no test can see that. */
export function needlessAny(own: SourceFile[], solution: SourceFile[]): string[] {
  const typed = solution.filter((file) => /\.[cm]?tsx?$/.test(file.path) && linesWithAny(file).length === 0);
  return own
    .filter((file) => typed.some(({ path }) => path === file.path))
    .flatMap((file) => linesWithAny(file).map((line) => `${file.path}:${line}`));
}
