import { messageOf, UsageError } from "@coursewright/contracts";
import { type Cells, matchColumns, type RawRow, type Sheet } from "../columns.ts";

/** JSON Lines, an array, or an object around one array. A row is an object, or a string that is its request. */
export function readJsonRows(text: string): Sheet {
  const unused = new Set<string>();
  function rowOf(value: unknown, number: number): RawRow {
    const unread = (problem: string): RawRow => ({ number, cells: { unread: JSON.stringify(value) }, problem });
    if (typeof value === "string") return { number, cells: { request: value } };
    if (!isObject(value)) return unread("It must be an object or a string.");
    const columns = matchColumns(Object.keys(value));
    if (!columns.places.has("request")) return unread('It has no "request".');
    if (columns.twice !== undefined) return unread(`It has two fields named ${columns.twice}.`);
    for (const name of columns.unused) unused.add(name);
    const cells: Cells = {};
    for (const [field, place] of columns.places) {
      const given = Object.values(value)[place] ?? "";
      if (field === "docsVersion" && typeof given === "number" && !Number.isInteger(given)) {
        return unread("Put the version in quotes: as a number, 3.10 is 3.1.");
      }
      const parts: unknown[] = field === "docs" && Array.isArray(given) ? given : [given];
      if (!parts.every((part) => typeof part === "string" || typeof part === "number")) {
        return unread(`Its ${Object.keys(value)[place]} must be text or a number.`);
      }
      cells[field] = parts.join("\n");
    }
    return { number, cells };
  }

  const whole = parseJson(text);
  // Line by line, the parts of an object that spans lines could pass for rows.
  if ("error" in whole && /^[\s[]*\{\s*$/m.test(text)) throw new UsageError(`It is not valid JSON: ${whole.error}.`);
  const rows =
    "value" in whole
      ? itemsOf(whole.value).map((item, index) => rowOf(item, index + 1))
      : text.split("\n").flatMap((line, index) => {
          if (/^\s*([[\]]\s*$|$|#|\/\/)/.test(line)) return [];
          const parsed = parseJson(line.trim().replace(/,$/, ""));
          if ("value" in parsed) return rowOf(parsed.value, index + 1);
          return { number: index + 1, cells: { unread: line }, problem: `It is not valid JSON: ${parsed.error}.` };
        });
  return { rows, notes: unused.size > 0 ? [`Fields that are not used: ${[...unused].join(", ")}.`] : [] };
}

function parseJson(text: string): { value: unknown } | { error: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];
  const values = Object.values(value);
  const request = values[matchColumns(Object.keys(value)).places.get("request") ?? -1];
  if (Array.isArray(request)) return request;
  const lists = values.filter(Array.isArray);
  return request === undefined && lists.length === 1 ? lists.flat() : [value];
}
