import type { Language } from "../syntax/language.ts";
import { tokensOf } from "../syntax/tokens.ts";
import { sqlMutants } from "./sql-mutants.ts";

const TOKEN =
  /(?<comment>--.*|\/\*[\s\S]*?\*\/)|(?<string>[xX]?'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\])|(?<number>\d+(?:\.\d+)?\b)|(?<word>[\p{L}\p{N}_$]+)|<=|>=|<>|!=|==|\|\||->>?|\S/gu;

/** Its clauses can be told apart by keywords and brackets alone. */
export const SQL: Language = {
  files: /\.sql$/,
  grammar: (text) => tokensOf(text, TOKEN),
  comment: "--",
  mutants: [sqlMutants],
};
