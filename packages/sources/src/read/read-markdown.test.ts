import type { Page } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { pageMarkdown, readPage } from "../index.ts";

const read = (text: string, source = "guide.md"): Promise<Page> => readPage({ source, bytes: Buffer.from(text) });
const prose = (sentences: number, word = "water"): string =>
  `The kettle heats the ${word} slowly. `.repeat(sentences).trim();
const code = (lines: number): string => `\`\`\`sh\n# not a heading\n${"kettle boil --fast\n\n".repeat(lines)}\`\`\``;

const GUIDE = `---
title: "Kettle guide"
---
# Kettle

**Table of contents**
- [Boil](#boil)
- [Pour](#pour)

## \`.boil(degrees)\` & more
Café “quotes” stay.

### Example
First.

## Pour {#pouring}
Tilt it.

### Example
First.
`;

test("passages follow headings and leave out front matter and contents", async () => {
  const page = await read(GUIDE, "my docs/guide.md");
  expect(page.title).toBe("Kettle guide");
  expect(page.passages.map(({ link, headings }) => [link, headings.join(" > ")])).toEqual([
    ["my docs/guide.md#boildegrees--more", "Kettle > .boil(degrees) & more"],
    ["my docs/guide.md#example", "Kettle > .boil(degrees) & more > Example"],
    ["my docs/guide.md#pouring", "Kettle > Pour"],
    ["my docs/guide.md#example-1", "Kettle > Pour > Example"],
  ]);
  expect(pageMarkdown(page)).toBe(`# Kettle\n\n${GUIDE.slice(GUIDE.indexOf("## `"))}`);
});

test("ids are unique, survive edits elsewhere and change with their words or page", async () => {
  const ids = async (text: string, source?: string) => (await read(text, source)).passages.map(({ id }) => id);
  const before = await ids(GUIDE);
  expect(new Set(before).size).toBe(4);
  expect((await ids(GUIDE.replace("Tilt", "Tip"))).map((id, index) => id === before[index])).toEqual([
    true,
    true,
    false,
    true,
  ]);
  expect(await ids(GUIDE, "other.md")).not.toContain(before[0]);
  // Courses and recordings cite ids, so the way they are derived must not drift.
  expect(before[0]).toBe("p6fe44e5d0");
});

test("long sections are cut between blocks, with code whole and beside its lead-in", async () => {
  const text = `# Boil\n\n${prose(48)}\n\nRun this\n\n${code(150)}\n\n${prose(200, "tea")}\n\nDone.`;
  const texts = (await read(text)).passages.map((passage) => passage.text);
  expect(texts[1]).toBe(`Run this\n\n${code(150)}`);
  for (const other of texts.toSpliced(1, 1))
    expect(other.length).toSatisfy((length) => length >= 300 && length <= 2100);
  for (const slice of texts) expect(text).toContain(slice);
  expect(texts.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
});

test("huge code is cut between lines", async () => {
  const { passages } = await read(code(1000));
  expect(passages.length).toBeGreaterThan(5);
  expect(passages.flatMap(({ text }) => text.match(/^kettle boil --fast$/gm) ?? [])).toHaveLength(1000);
});

test.for([
  ["a BOM", Buffer.from(`\ufeff${GUIDE}`)],
  ["CRLF", Buffer.from(GUIDE.replaceAll("\n", "\r\n"))],
  ["UTF-16LE", Buffer.from(`\ufeff${GUIDE}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${GUIDE}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(GUIDE.replace("“", "\x93").replace("”", "\x94"), "latin1")],
] as const)("a file saved with %s reads as the clean one", async ([, bytes]) => {
  expect(await readPage({ source: "guide.md", bytes })).toEqual(await read(GUIDE));
});

test.for([
  ["it is empty", "a.md", ""],
  ["it is not text", "a.md", "PK\0\0"],
  ["it is not Markdown", "a.xlsx", "text"],
  ["no text beyond headings and links", "a.md", "# Index\n- [A](a.md)\n- [B](b.md)"],
  ["limit of 60 levels", "a.md", `${">".repeat(50_000)} deep`],
  ["limit of 10 MB", "a.md", "x".repeat(11 * 2 ** 20)],
  ["limit of 200,000 lines", "a.md", "x\n".repeat(200_001)],
  ["limit of 10,000 passages", "a.md", "# a\nb\n".repeat(10_001)],
] as const)("a refusal says: %s", async ([reason, source, text]) => {
  await expect(read(text, source)).rejects.toMatchObject({
    name: "UnreadablePage",
    source,
    reason: expect.stringContaining(reason),
  });
});

test("headings made to be slow are refused before they are parsed", async () => {
  const bytes = Buffer.from(`# ${"[".repeat(900)}\nText.\n`.repeat(600));
  await expect(readPage({ source: "a.md", bytes })).rejects.toThrow("over the limit of 500,000 characters");
});
