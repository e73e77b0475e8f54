import { CsvError, parse } from "csv-parse/sync";

export interface CsvRecord {
  text: string;
  /** Undefined if its quotes do not pair up. */
  cells: string[] | undefined;
}

/**
 * Splits text whose lines end in a line feed. A stray quote spoils only its own line: the strict parser starts again
 * after it, where a lenient one would take the following rows into the cell.
 */
export function splitRecords(text: string, delimiter: string, most: number): CsvRecord[] {
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, trim: true };
  const records: CsvRecord[] = [];
  for (let rest = Buffer.from(text); rest.length > 0 && records.length < most; ) {
    let start = 0;
    try {
      parse(rest, {
        ...options,
        to: most - records.length,
        on_record(cells: string[], { bytes }) {
          records.push({ text: rest.toString("utf8", start, bytes).trim(), cells });
          start = bytes;
          return null;
        },
      });
      break;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const end = rest.indexOf("\n", start) + 1 || rest.length;
      const line = rest.toString("utf8", start, end).trimEnd();
      records.push({ text: line, cells: splitLeniently(line, options) });
      rest = rest.subarray(end);
    }
  }
  return records;
}

/** People leave quotes within a cell as they are: `Learn the "this" keyword`. */
function splitLeniently(line: string, options: { delimiter: string }): string[] | undefined {
  if (line.split('"').length % 2 === 0 && line.split(options.delimiter).some((cell) => /^\s*"|"\s*$/.test(cell))) {
    return undefined;
  }
  try {
    return parse(line, { ...options, rtrim: false, trim: false, ltrim: true, relax_quotes: true })[0];
  } catch {
    return undefined;
  }
}
