// A spreadsheet runs a cell that begins like a formula, and one set to another separator begins cells after that too.
// Apostrophes that are there already get one more, so that reading undoes exactly what writing did.
const CELL_START = "(?<=^|[;\\t\\n])";
const BEFORE_FORMULA = `(?='*[ "]*[=+\\-@＝＋－＠])`;
const UNGUARDED = new RegExp(CELL_START + BEFORE_FORMULA, "g");
const GUARD = new RegExp(`${CELL_START}'${BEFORE_FORMULA}`, "g");

export function guardText(text: string): string {
  return text.replace(UNGUARDED, "'");
}

export function unguardText(cell: string): string {
  return cell.replace(GUARD, "");
}
