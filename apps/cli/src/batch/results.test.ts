import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import type { Cells } from "./columns.ts";
import { type Outcome, PENDING, type Row } from "./plan-rows.ts";
import { tidyCells } from "./read/read-row.ts";
import { readSheet } from "./read/read-sheet.ts";
import { FAILED, openResults, RESULTS } from "./results.ts";

async function scratch(): Promise<string> {
  const out = await mkdtemp(join(tmpdir(), "coursewright-results-"));
  onTestFinished(() => rm(out, { recursive: true }));
  return out;
}

function row(cells: Cells, status: Outcome["status"], number = 1): Row {
  return { number, cells: tidyCells(cells, "/lists"), outcome: { ...PENDING, status, reason: "=1+1" } };
}

test("text stays text in a spreadsheet, whatever its separator, and comes back as it was", async () => {
  const out = await scratch();
  const requests = [
    '=HYPERLINK("x")',
    "+1 more",
    "-rf",
    "@scope/pkg",
    "＝1",
    "'=quoted",
    "'tis",
    "a;=1",
    'a;"=1',
    "a\t=1",
    "a\n- b",
    'é, "ü"',
    "# C",
    "Total",
  ];
  const rows = [
    ...requests.map((request) =>
      row({ request, docs: "./a | https://b.test/", docsVersion: "3.10", cap: "-1" }, "failed"),
    ),
    row({ unread: '="broken,1' }, "failed"),
  ];
  await (await openResults(out, "/lists/a.csv", rows))();

  for (const name of [RESULTS, FAILED]) {
    const text = await readFile(join(out, name), "utf8");
    const cells = [...parse(text, { bom: true }).flat(), ...text.split(/[;\t\n]/)];
    expect(cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
    const back = await readSheet(join(out, name));
    expect(back.rows.map(({ cells }) => tidyCells(cells, out))).toEqual(rows.map(({ cells }) => cells));
    expect(back.notes).toEqual([]);
  }
});

test("the file of failed rows keeps those yet to run while it is the one being read", async () => {
  const out = await scratch();
  const rows = (["ready", "paused", "pending", "duplicate"] as const).map((status) => row({ request: status }, status));
  const left = async (source: string): Promise<unknown> => {
    await (await openResults(out, source, rows))();
    return (await readSheet(join(out, FAILED))).rows.map(({ cells }) => cells.request);
  };
  expect(await left("/lists/a.csv")).toEqual(["paused"]);
  expect(await left(join(out, FAILED))).toEqual(["paused", "pending"]);
});

test("someone else's results.csv is not written over", async () => {
  const out = await scratch();
  await writeFile(join(out, RESULTS), "mine");
  await expect(openResults(out, "/lists/a.csv", [])).rejects.toThrow("already holds a results.csv");
});
