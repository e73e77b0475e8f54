/** What a row can say. Each is written under its first name, and where a file has several, the earliest counts. */
export const COLUMNS = {
  request: [
    "request",
    "course_request",
    "prompt",
    "topic",
    "course_topic",
    "subject",
    "course",
    "course_title",
    "course_name",
    "title",
  ],
  docs: ["docs", "documentation", "docs_url", "docs_link", "docs_path", "url", "link", "source"],
  lessons: ["lessons", "lesson_count", "number_of_lessons", "no_of_lessons", "num_lessons"],
  docsVersion: ["docs_version", "version"],
  cap: ["cap", "cap_usd"],
  engine: ["engine"],
  model: ["model"],
  budget: ["budget", "budget_usd", "max_cost"],
  provider: ["provider"],
  /** A line that could not be split into columns. It is carried along, so that correcting it needs no other file. */
  unread: ["unread"],
} as const;

export type Field = keyof typeof COLUMNS;
export const FIELDS = Object.keys(COLUMNS) as Field[];
/** These may mean the cap and the engine, or something else, such as hours or a vendor. So they never raise spending. */
export const GUESSED: Field[] = ["budget", "provider"];
export type Cells = Partial<Record<Field, string>>;

/** What the results add to a row. They mean nothing when the file is fed back in. */
export const RESULT_COLUMNS = ["row", "status", "reason", "spent_usd", "folder", "course_id"] as const;

/** A row as the file has it. */
export interface RawRow {
  /** Its line, its row in a spreadsheet, or its place in a JSON array. */
  number: number;
  cells: Cells;
  problem?: string;
}

export interface Sheet {
  rows: RawRow[];
  /** What was passed over. */
  notes: string[];
}

const REMARK = /\(.*?\)|\[.*?\]/g;
const DOLLARS = /^.\s*(in )?(usd|us ?\$|\$|(us )?dollars)\s*.$/i;

/** Case, spacing, punctuation, a plural and a remark in brackets make no difference, but a "cap (hours)" is a guess. */
function plainName(name: string): string {
  const plain = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(REMARK, "")
    .replace(/[^\p{L}\d]/gu, "")
    .replace(/s$/, "");
  const isOtherUnit = name.match(REMARK)?.some((remark) => !DOLLARS.test(remark)) || /(?!\$)\p{Sc}|%/u.test(name);
  return plain === "cap" && isOtherUnit ? "budget" : plain;
}

/** The place of each field's column, and the names that stand for nothing. `twice` is a name that two columns have. */
export function matchColumns(names: string[]): { places: Map<Field, number>; unused: string[]; twice?: string } {
  const plain = names.map(plainName);
  const places = new Map<Field, number>();
  for (const field of FIELDS) {
    const name = COLUMNS[field].map(plainName).find((each) => plain.includes(each));
    if (name !== undefined) places.set(field, plain.indexOf(name));
  }
  const used = [...places.values()];
  const ours = RESULT_COLUMNS.map(plainName);
  const unused = names.filter((_, place) => plain[place] && !used.includes(place) && !ours.includes(plain[place]));
  const twice = names.find((_, place) => used.includes(place) && plain.lastIndexOf(plain[place] ?? "") !== place);
  return { places, unused, ...(twice === undefined ? {} : { twice }) };
}
