import type { SourceFile } from "@coursewright/contracts";
import { descendants, isWithin, type Span } from "@coursewright/runtimes/syntax";
import { editText, type PlacedExercise } from "../layout/placed-exercise.ts";
import { parse } from "../parse.ts";
import { codeTokens, isNote } from "./definitions.ts";

/** What a learner must write for a gap, without comments and without what the stub already has around it. */
export interface Secret {
  name: string;
  code: string;
  stub: string;
}

async function tokensIn(file: SourceFile, span: Span): Promise<string[]> {
  const root = await parse(file);
  return root ? codeTokens(root).flatMap((token) => (isWithin(token, span) ? [token.text] : [])) : [];
}

export async function secretsOf({ solution, gaps }: PlacedExercise): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const gap of gaps) {
    const file = solution.find(({ path }) => path === gap.path);
    if (!file || (!gap.required && gaps.some(({ required }) => required))) continue;
    const code = await tokensIn(file, gap);
    const stubbed = { path: gap.path, content: editText(file.content, [gap]) };
    const stub = await tokensIn(stubbed, { start: gap.start, end: gap.start + gap.text.length });
    const differs = Math.max(
      0,
      code.findIndex((token, index) => token !== stub[index]),
    );
    const own = code.slice(code[differs - 1] === "return" ? differs - 1 : differs);
    if (own.at(-1) === "}" && stub.at(-1) === "}") own.pop();
    secrets.push({ name: gap.name, code: own.join(" "), stub: stub.join(" ") });
  }
  return secrets;
}

/** A file's comments and docstrings. Comments on consecutive lines are one text, without their marks. */
export async function notesOf(file: SourceFile): Promise<string[]> {
  const root = await parse(file);
  const notes = root ? descendants(root, (node) => !isNote(node)).filter(isNote) : [];
  const blocks: string[][] = [];
  for (const [index, { start, text }] of notes.entries()) {
    if (index === 0 || file.content.slice(notes[index - 1]?.end, start).trim() !== "") blocks.push([]);
    blocks.at(-1)?.push(text.replace(/^\s*(\/\/+|#+|--|\/?\*+)/gm, ""));
  }
  return blocks.map((lines) => lines.join("\n"));
}

/** The strings of a test file, among which are its failure messages. */
export async function stringsOf(file: SourceFile): Promise<string[]> {
  const root = await parse(file);
  const isString = ({ type }: { type: string }): boolean =>
    /^((raw_|template_)?string|string_lit|(interpreted_|raw_)?string_literal|quoted_template)$/.test(type);
  return root
    ? descendants(root, (node) => !isString(node))
        .filter(isString)
        .map(({ text }) => text.replaceAll("\\", ""))
    : [];
}
