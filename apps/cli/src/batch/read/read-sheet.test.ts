import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@coursewright/contracts";
import { afterAll, expect, test } from "vitest";
import { readRow, tidyCells } from "./read-row.ts";
import { readSheet } from "./read-sheet.ts";

const folder = await mkdtemp(join(tmpdir(), "coursewright-sheets-"));
afterAll(() => rm(folder, { recursive: true }));

/** Each row as its request and flags, or as what is wrong with it. */
async function read(name: string, content: string | Buffer): Promise<unknown[]> {
  await writeFile(join(folder, name), content);
  return (await readSheet(join(folder, name))).rows.map(({ cells, problem }) => {
    try {
      if (problem) return problem;
      const { request, flags } = readRow(tidyCells(cells, "/lists"));
      return { request, ...flags };
    } catch (error) {
      return messageOf(error);
    }
  });
}

const CSV = 'request,lessons,cap\n"Café – menus, in SQL",3,2.50\nZod,,\n';
const ROWS = [{ request: "Café – menus, in SQL", lessons: 3, cap: 2.5 }, { request: "Zod" }];
const FIRST = '{"request": "Café – menus, in SQL", "lessons": 3, "capUsd": 2.5}';

test.for<[string, string, string | Buffer]>([
  ["plain", "a.csv", CSV],
  ["a BOM and CRLF", "a.csv", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
  ["CR alone", "a.csv", CSV.replaceAll("\n", "\r")],
  ["Windows-1252", "a.csv", Buffer.from(CSV.replace("–", "\x96"), "latin1")],
  [
    "UTF-16 and tabs",
    "a.txt",
    Buffer.from("\uFEFFrequest\tlessons\tcap\r\nCafé – menus, in SQL\t3\t2.5\r\nZod\r\n", "utf16le"),
  ],
  ["semicolons and a decimal comma", "a.csv", "request;lessons;cap\nCafé – menus, in SQL;3,0;2,50\nZod;;\n"],
  ["sep=", "a.csv", "sep=:\nrequest:lessons:cap\nCafé – menus, in SQL:3:2.5\nZod\n"],
  [
    "other names, in another order",
    "a.csv",
    'Owner, Cap (USD) ,No. of lessons,TOPIC\nAl,$2.50,3 lessons,"Café – menus, in SQL"\nBo,n/a,-,Zod\n',
  ],
  [
    "a title, gaps and a total",
    "a.csv",
    'Courses,,\n,,\nrequest,lessons,cap\n\n"Café – menus, in SQL",3,2.5,,\n,,\nZod\nTotal,3,2.5',
  ],
  ["two files joined", "a.csv", CSV.replace("Zod", "\uFEFFrequest,lessons,cap\nZod")],
  [
    "a Markdown table",
    "a.md",
    "| Topic | Lessons | Cap |\n|---|---|---|\n| Café – menus, in SQL | 3 | 2.5 |\n| Zod | | |\n",
  ],
  ["JSON Lines", "a.jsonl", `${FIRST},\n\n// next\n{"Topic": "Zod", "cap": null}`],
  ["a code fence", "a.txt", `\`\`\`json\n[${FIRST}, "Zod"]\n\`\`\`\n`],
  ["a JSON array", "a.txt", `[\n${FIRST},\n"Zod"\n]`],
  ["a wrapped JSON array", "a.json", `{"courses": [${FIRST}, "Zod"]}`],
])("a table: %s", async ([, name, content]) => {
  expect(await read(name, content)).toEqual(ROWS);
});

test.for([
  ["a.txt", "SQL joins, views; and more\n\n3.10 features of Python"],
  ["a.csv", "SQL joins, views; and more\n3.10 features of Python\n"],
  ["a.csv", '"SQL joins, views; and more"\n3.10 features of Python\n'],
  ["a.csv", "Topic\nSQL joins, views; and more\n3.10 features of Python\n"],
  ["a.txt", "Topics\nSQL joins, views; and more\nLater:\n3.10 features of Python\n"],
  ["a.md", "# Plan\nFor the team\n- [ ] SQL joins,\n  views; and more\n---\n* 3.10 features of Python\n"],
  ["a.txt", "1.\tSQL joins, views; and more\n2) 3.10 features of Python\n"],
  ["a.txt", "•SQL joins, views; and more\n•\t3.10 features of Python\n"],
] as const)("a list in %s: %j", async ([name, content]) => {
  expect(await read(name, content)).toEqual([
    { request: "SQL joins, views; and more" },
    { request: "3.10 features of Python" },
  ]);
});

test("an amount is read where it can mean only one thing", async () => {
  const caps = ["1,200.5", "1.200,5", "1 200", "7.5E-01", "0,125", "２．５", "2 USD", "1.200", "1,200,5", "€2", "-1"];
  const rows = await read("a.csv", `request;cap\n${caps.map((cap) => `Zod;${cap}`).join("\n")}`);
  expect(rows).toEqual([
    ...[1200.5, 1200.5, 1200, 0.75, 0.125, 2.5, 2].map((cap) => ({ request: "Zod", cap })),
    ...caps.slice(7).map((cap) => expect.stringContaining(`cap is "${cap}"`)),
  ]);
});

test("docs paths count from the file, and a cell holds several", async () => {
  const docs = "my docs | https://a.test/x,y, https://b.test/;../up";
  expect(await read("a.csv", `request,docs,version\nZod,"${docs}",3.10`)).toEqual([
    { request: "Zod", docs: ["/lists/my docs", "https://a.test/x,y", "https://b.test/", "/up"], docsVersion: "3.10" },
  ]);
});

test("a bad row is bad alone", async () => {
  const lines = [
    '"Never closed,1',
    '"A, b",2',
    'The "this" keyword,3',
    "Too, many, cells,1",
    "X,lots",
    'Y,,"1,500"',
    ",4",
    "#REF!",
    '"Two\nlines"',
  ];
  expect(await read("a.csv", `request,lessons,cap\n${lines.join("\n")}`)).toEqual([
    expect.stringContaining("A quote is opened"),
    { request: "A, b", lessons: 2 },
    { request: 'The "this" keyword', lessons: 3 },
    expect.stringContaining("It has 4 cells"),
    expect.stringContaining('lessons is "lots"'),
    expect.stringContaining('cap is "1,500"'),
    "It has no request.",
    expect.stringContaining("a spreadsheet's error"),
    { request: "Two\nlines" },
  ]);
  expect(await read("a.jsonl", '{"request": "A\n{"request": "B", "version": 3.10}\n{"request": {}}\n7\n"C"')).toEqual([
    expect.stringContaining("not valid JSON"),
    expect.stringContaining("Put the version in quotes"),
    expect.stringContaining("must be text"),
    expect.stringContaining("an object or a string"),
    { request: "C" },
  ]);
});

test.for([
  ["a.csv", "PK\x03\x04\x14\x00", "It is a workbook"],
  ["a.txt", "{\\rtf1\\ansi Zod}", "It is rich text"],
  ["a.csv", "a\0b", "it is not text"],
  ["a.csv", "Thema;Anzahl\nZod;3", "no header names one of them request"],
  ["a.txt", "Zod\thttps://zod.dev", "no header names one of them request"],
  ["a.csv", "request,cap,Cap\nZod,1,2", "Two columns are named cap"],
  ["a.json", '[\n  {\n    "docs": [\n      "https://zod.dev"\n', "It is not valid JSON"],
  ["a.txt", "Zod\n".repeat(2001), "over the limit of 2000 rows"],
] as const)("a file that leaves every row in doubt is refused: %s, %#", async ([name, content, says]) => {
  await expect(read(name, content)).rejects.toThrow(says);
});
