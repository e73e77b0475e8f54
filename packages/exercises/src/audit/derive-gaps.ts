import type { SourceFile } from "@coursewright/contracts";
import { languageOf } from "@coursewright/runtimes";
import {
  countErrors,
  descendants,
  enclosingFunction,
  isWithin,
  overlaps,
  type PlacedGap,
  type Span,
  type Syntax,
} from "@coursewright/runtimes/syntax";
import { editText } from "../layout/placed-exercise.ts";
import { parse } from "../parse.ts";
import { codeTokens, definitionsIn, isStub } from "./definitions.ts";
import { type Change, findChanges } from "./find-changes.ts";

const TODO = /(#|\/\/|\/\*|--|\*).*\b(TODO|FIXME|your (code|solution|answer|query|commands?))\b/i;
const IMPORT = /^\s*(import|from|use)\b.*$/gm;
const COMMENT = /^\s*(#|\/\/|--|\/?\*).*$/gm;

function spelled(tokens: Syntax[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

function commentsAbove(text: string, start: number): string {
  const lines = text.slice(0, start).split("\n").slice(0, -1);
  return lines
    .slice(lines.findLastIndex((line) => line.trim() !== "" && line.replace(COMMENT, "") !== "") + 1)
    .join("\n");
}

/** Definitions that the starter has as stubs, each with where it stands in the starter. */
function stubGaps(path: string, starter: Syntax, starterText: string, solution: Syntax): [PlacedGap, Span][] {
  const solved = definitionsIn(solution);
  const stubs = definitionsIn(starter).filter(isStub);
  return stubs.flatMap(({ name, whole: stub }): [PlacedGap, Span][] => {
    const answer = solved.findLast((definition) => definition.name === name)?.whole;
    const isRepeated = stubs.filter((other) => other.name === name).length > 1;
    if (!answer || isRepeated || spelled(codeTokens(answer)) === spelled(codeTokens(stub))) return [];
    const instruction = `${commentsAbove(starterText, stub.start)}\n${notesIn(stub)}`;
    // A constructor that does nothing is one fair way to write a class.
    const required = !/\.(__init__|constructor)$/.test(name) || TODO.test(stub.text);
    return [
      [{ name, instruction, required, wrong: [], path, start: answer.start, end: answer.end, text: stub.text }, stub],
    ];
  });
}

function notesIn(node: Syntax): string {
  return descendants(node)
    .filter(({ type, parent }) => type === "comment" || (type === "string" && parent?.type === "expression_statement"))
    .map(({ text }) => text)
    .join("\n");
}

function codeIn(text: string, root: Syntax | undefined, span: Span): string {
  const code = root
    ? spelled(codeTokens(root).filter((token) => isWithin(token, span)))
    : text.slice(span.start, span.end).replace(COMMENT, "");
  return text.slice(span.start, span.end).replace(IMPORT, "").replace(COMMENT, "").trim() === "" ? "" : code.trim();
}

/** The top-level statement that a TODO stands in or above. */
function subjectOf(root: Syntax | undefined, { start }: Span): Span | undefined {
  const statements = root?.children[0]?.type === "body" ? root.children[0].children : root?.children;
  return statements?.find(({ type, end }) => type !== "comment" && end > start);
}

/** The gaps of one file: stubs by their names, and then whatever other lines differ. */
export async function deriveGaps(starter: string, solution: SourceFile): Promise<PlacedGap[]> {
  const { path, content } = solution;
  const [starterRoot, root] = await Promise.all([parse({ path, content: starter }), parse(solution)]);
  const hasDefinitions = languageOf(path)?.hasDefinitions;
  const stubs = starterRoot && root && hasDefinitions ? stubGaps(path, starterRoot, starter, root) : [];
  const filled = editText(
    starter,
    stubs.map(([gap, { start, end }]) => ({ start, end, text: content.slice(gap.start, gap.end) })),
  );
  const filledRoot = await parse({ path, content: filled });
  const changes = findChanges(filled, content);
  const gaps = stubs.map(([gap]) => gap);

  async function gapAt({ before, after }: Change): Promise<PlacedGap[]> {
    const text = filled.slice(before.start, before.end);
    const instruction = `${commentsAbove(filled, before.start)}\n${text.match(/(#|\/\/|\/\*|--|^\s*\*).*/gm)?.join("\n") ?? ""}`;
    const [old, now] = [codeIn(filled, filledRoot, before), codeIn(content, root, after)];
    const line = content.slice(0, after.start).split("\n").length;
    const name = /TODO\(([\w-]+)\)/.exec(text)?.[1] ?? `${path}:${line}`;
    const gap = { name, instruction, required: false, wrong: [], path, ...after, text };
    if (old === now) {
      const subject = subjectOf(root, after);
      const others = [...stubs.map(([stub]) => stub), ...changes.map((change) => change.after)];
      const isFilled =
        TODO.test(text) && subject && !others.some((other) => other.start !== after.start && overlaps(other, subject));
      return isFilled && after.start > subject.start ? [{ ...gap, required: true }] : [];
    }
    const replaced = filledRoot ? codeTokens(filledRoot).filter((token) => isWithin(token, before)) : [];
    // A function that has only moved is still there, word for word.
    const isInChangedFunction = (token: Syntax): boolean => !content.includes(enclosingFunction(token)?.text ?? "");
    const isRewrite = replaced.some((token) => !hasDefinitions || isInChangedFunction(token));
    const standsAlone =
      !stubs.some(([stub]) => overlaps(stub, after)) &&
      countErrors(await parse({ path, content: editText(content, [gap]) })) <= countErrors(root);
    return [{ ...gap, required: standsAlone && now !== "" && (TODO.test(instruction) || isRewrite) }];
  }

  for (const change of changes.flatMap((change) => splitAtTodos(change, filled, content)))
    gaps.push(...(await gapAt(change)));
  return gaps.sort((a, b) => a.start - b.start);
}

function paragraphs(text: string, { start, end }: Span, breaks: RegExp): Span[] {
  const cuts = [...text.slice(start, end).matchAll(breaks)].map((found) => start + found.index + found[0].length);
  return [start, ...cuts].map((from, index) => ({ start: from, end: cuts[index] ?? end }));
}

/** Several TODOs in a row are several gaps, if the solution has as many paragraphs there. */
function splitAtTodos(change: Change, starter: string, solution: string): Change[] {
  const indent = /^[ \t]*/.exec(solution.slice(change.after.start))?.[0] ?? "";
  const breaks = new RegExp(`\\n\\n+(?=${indent}\\S)`, "g");
  const [todos, answers] = [paragraphs(starter, change.before, breaks), paragraphs(solution, change.after, breaks)];
  const matches =
    todos.length === answers.length && todos.every(({ start, end }) => TODO.test(starter.slice(start, end)));
  return matches ? todos.map((before, index) => ({ before, after: answers[index] ?? change.after })) : [change];
}
