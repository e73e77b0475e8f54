// Two variants that expose a test which reads the source instead of running it.
import { languageOf } from "@coursewright/runtimes";
import type { Mutant, Site } from "@coursewright/runtimes/syntax";
import {
  ancestors,
  descendants,
  type Edit,
  enclosingFunction,
  isWithin,
  parts,
  type Syntax,
} from "@coursewright/runtimes/syntax";
import { codeOf, type PlacedExercise } from "../layout/placed-exercise.ts";

const READS_SOURCE =
  /[rR]eadFile|read_to_string|include_str|readString|\bopen\(|read_text|getsource|__code__|\.toString\(\)|\bString\(\w+\)|\bfile\(|\b(grep|cat|awk|sed)\b|sqlite_(master|schema)/;
const VERBATIM =
  /string|char_lit|rune_lit|template|heredoc|jsx_(text|element)|regex|comment|word|concatenation|expansion|assignment$/;

/** A cheap first look, which spares most exercises both runs. */
export function mayReadSource(tests: { content: string }[]): boolean {
  return tests.some(({ content }) => READS_SOURCE.test(content));
}

/** Every gap left open, with its solution pasted in as a comment. */
export function solutionAsComment(exercise: PlacedExercise): Mutant {
  const pasted = exercise.gaps.map((gap): Edit => {
    const mark = languageOf(gap.path)?.comment ?? "#";
    // At the end of the file a comment is always a comment, which within JSX or a string it is not.
    const end = exercise.solution.find(({ path }) => path === gap.path)?.content.length ?? 0;
    return { path: gap.path, start: end, end, text: `\n${codeOf(exercise, gap).replace(/^/gm, `${mark} `)}\n` };
  });
  const change = "every gap is left open, with its solution pasted in as a comment";
  return { gap: null, kind: "comment", change, gross: true, rank: -1, edits: [...exercise.gaps, ...pasted] };
}

function isVerbatim(node: Syntax, path: string): boolean {
  return VERBATIM.test(node.type) && (languageOf(path)?.isSpaceSensitive || !node.type.endsWith("assignment"));
}

/** A space more between the tokens of a line, which changes no meaning. */
function spacedOut({ gap, root, source }: Site): Edit[] {
  const tokens = descendants(root, (node) => !isVerbatim(node, gap.path)).filter(
    (node) => isWithin(node, gap) && (node.children.length === 0 || isVerbatim(node, gap.path)),
  );
  return tokens.flatMap((token, index) => {
    const next = tokens[index + 1];
    const between = next ? source.slice(token.end, next.start) : "\n";
    const isAtBracket =
      between === "" && !languageOf(gap.path)?.isSpaceSensitive && [token.text, next?.text].includes("(");
    return between === " " || isAtBracket ? [{ path: gap.path, start: token.end, end: token.end, text: " " }] : [];
  });
}

function isLabel(node: Syntax): boolean {
  return node.field === "attribute" || (node.field === "name" && node.parent?.type === "keyword_argument");
}

function renamedLocals({ gap, nodes }: Site): Edit[] {
  const declared = nodes.filter(({ type }) => type === "variable_declarator" || type === "assignment");
  const uses = declared.flatMap((declaration) => {
    const [name] = parts(declaration);
    const fn = enclosingFunction(declaration);
    const isMember = ancestors(declaration)[2]?.type === "class_definition";
    if (name?.type !== "identifier" || !fn || isMember) return [];
    const same = descendants(fn).filter((node) => node.children.length === 0 && node.text === name.text);
    const isPlain = (node: Syntax): boolean =>
      node.start >= name.start && isWithin(node, gap) && !node.type.startsWith("shorthand");
    return same.every(isPlain) ? same.filter((node) => node.type === "identifier" && !isLabel(node)) : [];
  });
  return [...new Set(uses)].map(({ start, end, text }) => ({
    path: gap.path,
    start,
    end,
    text: `${text[0]}_${text}_`,
  }));
}

/** The same solution, spaced differently and with its local variables renamed. Fair tests pass it. */
export function restyle(sites: Site[]): Edit[] {
  return sites.flatMap((site) => [...spacedOut(site), ...renamedLocals(site)]);
}
