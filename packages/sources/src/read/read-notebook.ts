import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { parseJson } from "../parse-json.ts";
import { fenced } from "./fences.ts";
import { type Outline, Refusal } from "./outline.ts";
import { readMarkdown } from "./read-markdown.ts";

const MAX_OUTPUT_LENGTH = 2000;

const Text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const Output = z.object({
  text: Text.optional(),
  data: z.object({ "text/plain": Text.optional() }).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
});
const Cell = z.object({ cell_type: z.string(), source: Text, outputs: z.array(Output).default([]) });
const Notebook = z.object({
  cells: z.array(Cell),
  metadata: z
    .object({
      kernelspec: z.object({ language: z.string().optional() }).optional(),
      language_info: z.object({ name: z.string().optional() }).optional(),
    })
    .default({}),
});

/** Reads a Jupyter notebook's cells and the text that they last printed. Nothing is run. */
export function readNotebook(json: string): Outline {
  const notebook = Notebook.safeParse(parseJson(json)).data;
  if (!notebook) throw new Refusal("it is not a valid notebook of format 4");
  const { kernelspec, language_info } = notebook.metadata;
  const language = /^[\w+#-]*/.exec(language_info?.name ?? kernelspec?.language ?? "")?.[0].toLowerCase();
  const parts = notebook.cells.flatMap(({ cell_type, source, outputs }) => {
    if (source.trim() === "") return [];
    if (cell_type !== "code") return source.replace(/\bdata:image\/[^\s)"']+/g, "");
    const printed = outputs.map(textOf).join("").trimEnd();
    const shown =
      printed.length > MAX_OUTPUT_LENGTH
        ? `${printed.slice(0, MAX_OUTPUT_LENGTH).toWellFormed()}\n[cut short]`
        : printed;
    return [fenced(source.trimEnd(), language), ...(shown ? ["Output:", fenced(shown)] : [])];
  });
  return readMarkdown(parts.join("\n\n").replace(/\r\n?/g, "\n").replaceAll("\0", ""));
}

function textOf({ text, data, ename, evalue }: z.infer<typeof Output>): string {
  const value = ename === undefined ? data?.["text/plain"] : `${ename}: ${evalue}`;
  return stripVTControlCharacters(text ?? (value === undefined ? "" : `${value}\n`));
}
