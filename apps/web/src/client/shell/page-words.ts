import { LIMITS } from "@coursewright/contracts";

const FLAG = "--(?:cap|max-calls|model|engine|price|docs(?:-version)?|lessons|package|fresh|yes|dry-run)";
const COMMAND = "learn (?:resume|reset|token|relay|refresh|pull|read|doctor)";

/** The server words its advice for a terminal. The page has a field or a button for each of these. */
const FOR_THE_PAGE: [RegExp, string][] = [
  [
    new RegExp(`,? with (?:${COMMAND}(?: [\\w@-]+(?:\\.[\\w@-]+)*)*|${FLAG}(?: [A-Z\\d]+)?)(?:,OUT)?(?=[.,;:]|$)`, "g"),
    "",
  ],
  [/\brun learn resume(?=[ .,;]|$)(?! --)/g, "resume"],
  [/\blearn resume(?=[ .,;]|$)(?! --)/g, "resuming"],
  [/\blearn reset \d+/g, "Starting over"],
  [/--(cap|model|engine|price|docs)\b(?!-)/g, "the $1"],
  [new RegExp(`[^.]*(?:${FLAG}|${COMMAND})\\b[^.]*\\.?`, "g"), ""],
];

export function inPageWords(text: string): string {
  const words = FOR_THE_PAGE.reduce((said, [terminal, page]) => said.replace(terminal, page), text);
  return words.replaceAll("Then resuming", "Then resume").trim() || "That did not work.";
}

const FIELD_RULES: Record<string, string | undefined> = {
  lessons: `Give a whole number of lessons, from 1 to ${LIMITS.lessons}.`,
  capUsd: `Give a cap above $0 and up to $${LIMITS.capUsd}.`,
  maxCalls: `Give a whole number of calls, from 1 to ${LIMITS.calls}.`,
  model: "A model's id has only letters, digits and . _ : / @ + -",
  price: "Give both prices, in US dollars for a million tokens.",
  docs: `Give up to ${LIMITS.docs} web addresses, each in full.`,
  names: "A token's name has only lower-case letters, digits and . _ @ -",
  request: "Say what you want to learn.",
  baseUrl: "Give the server's address in full, such as http://localhost:11434/v1.",
  region: "Give a region such as us-east-1.",
  path: "Name the file with letters, digits and . _ - /, such as lib/helper.ts.",
  content: "That file is too long to save from the page.",
  key: "That is not a key: one has 8 to 500 characters, and no space.",
};
const FROM_A_SCHEMA = /^(must |Too (small|big)|Invalid |Unrecognized )/;

/** A refusal's `detail`, which names a field and its schema's complaint when a request does not fit. */
export function refusalInPageWords(detail: string): string {
  const [, field = "", complaint = ""] = /^(the \w+|[a-z]\w*)[\w.]*: (.*)/.exec(detail) ?? [];
  if (FROM_A_SCHEMA.test(complaint))
    return FIELD_RULES[field] ?? "Something is missing or too long. Check what you typed.";
  return inPageWords(field in FIELD_RULES ? complaint.replace(/^./, (first) => first.toUpperCase()) : detail);
}
