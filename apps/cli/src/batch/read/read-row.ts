import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  CapUsd,
  CourseRequest,
  ENGINES,
  EngineName,
  LessonCount,
  LIMITS,
  ModelName,
  plainText,
  UsageError,
} from "@coursewright/contracts";
import type { z } from "zod";
import { absolutePath, isUrl } from "../../build/local-docs.ts";
import type { BuildFlags } from "../../program/flags.ts";
import { type Cells, COLUMNS, FIELDS, type Field } from "../columns.ts";

export type RowFlags = Pick<BuildFlags, "docs" | "lessons" | "docsVersion" | "cap" | "engine" | "model"> & {
  budget?: number;
  provider?: EngineName;
};

/** What people and their tools put in a cell that has no value. */
const NOTHING = /^([-–—]+|n\/?a|null|none|nan)$/i;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|NAME\?|VALUE!|DIV\/0!|NULL!|NUM!|ERROR!)$/;
const BETWEEN_DOCS = /[\n|]|;\s|[,;\s]+(?=https?:\/\/|\.{1,2}\/|~\/)/;

/**
 * The cells as they are kept and written back. Saving a file again, or elsewhere, changes none of them: docs paths,
 * which count from the file's `folder`, become absolute.
 */
export function tidyCells(cells: Cells, folder: string): Cells {
  const tidy: Cells = {};
  for (const field of FIELDS) {
    const text = plainText(stripVTControlCharacters(cells[field] ?? "").toWellFormed())
      .replace(/[\u00a0\u202f]/g, " ")
      .replace(/[\u200b\ufeff]/g, "")
      .trim();
    if (text !== "" && !NOTHING.test(text)) tidy[field] = field === "docs" ? text : text.normalize("NFC");
  }
  const docs = docsIn(tidy).map((doc) =>
    isUrl(doc) ? doc : doc.startsWith("~") ? absolutePath(doc) : resolve(folder, doc),
  );
  if (docs.length > 0) tidy.docs = docs.join(" | ");
  // With its v, a spreadsheet cannot take 3.10 for the number 3.1.
  if (tidy.docsVersion) tidy.docsVersion = tidy.docsVersion.replace(/^v?(?=\d)/i, "v").replaceAll(",", ".");
  return tidy;
}

function docsIn({ docs = "" }: Cells): string[] {
  return docs.split(BETWEEN_DOCS).flatMap((doc) => doc.trim() || []);
}

/** What tidy cells ask for, as the flags of one build. A blank cell gives no flag. */
export function readRow(cells: Cells): { request: string; flags: RowFlags } {
  const { request, unread } = cells;
  if (unread)
    throw new UsageError("It could not be split into columns. Fill them in, and empty its cell under unread.");
  if (!request) throw new UsageError("It has no request.");
  if (SPREADSHEET_ERROR.test(request)) throw new UsageError(`Its request is a spreadsheet's error, ${request}.`);
  const docs = docsIn(cells);
  if (docs.length > LIMITS.docs) throw new UsageError(`It names more than ${LIMITS.docs} docs.`);

  const flags: RowFlags = docs.length > 0 ? { docs } : {};
  function read<Name extends Field & keyof RowFlags>(
    field: Name,
    schema: z.ZodType<RowFlags[Name]>,
    rule: string,
    convert: (text: string) => unknown,
  ): void {
    const text = cells[field];
    if (text === undefined) return;
    const parsed = schema.safeParse(convert(text));
    if (!parsed.success) throw new UsageError(`${COLUMNS[field][0]} is "${text.slice(0, 60)}", and must be ${rule}.`);
    flags[field] = parsed.data;
  }
  read("lessons", LessonCount, `a whole number from 1 to ${LIMITS.lessons}`, (text) =>
    amountIn(text.replace(/\s*lessons?$/i, "")),
  );
  const dollars = `US dollars, such as 2.50 or 1000, above 0 and at most ${LIMITS.capUsd}`;
  read(cells.cap === undefined ? "budget" : "cap", CapUsd, dollars, (text) =>
    amountIn(text.replace(/^(US\$|USD|\$)\s*|\s*(USD|\$)$/gi, "")),
  );
  read("docsVersion", CourseRequest.shape.docsVersion, "a version, such as 4 or 3.9", (text) => text.replace(/^v/, ""));
  read(cells.engine === undefined ? "provider" : "engine", EngineName, `one of ${ENGINES.join(", ")}`, (text) =>
    text.toLowerCase(),
  );
  read("model", ModelName, "a model's id", (text) => text);
  return { request, flags };
}

/** With a decimal point or a decimal comma. 1,500 and 1.500 could each be either of two amounts, and so are none. */
function amountIn(text: string): number | undefined {
  const typed = text.normalize("NFKC").replace(/^['+]/, "");
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(typed)) return undefined;
  const digits = typed.replace(/^([1-9]\d{0,2})([.,' ])(\d{3})(?=$|(?!\2)[.,])/, "$1$3").replace(",", ".");
  return /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : undefined;
}
