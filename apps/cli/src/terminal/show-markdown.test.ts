import { expect, test } from "vitest";
import { textOf } from "./print.ts";
import { markdownLines } from "./show-markdown.ts";
import { clip, widthOf } from "./wrap.ts";

const page = (markdown: string, width: number): string[] =>
  markdownLines(markdown, width).map((line) => line.map(textOf).join(""));

test("prose and lists wrap with their indent, and code stays whole", () => {
  const markdown =
    "## Why\n\nOne **two** three four\nfive [[1]](a.md#p).\n\n9. Alpha beta gamma delta\n10. Epsilon\n    - Zeta eta theta iota\n\n- [ ] Tick\n\n```ts\nconst aLongName = anotherLongName;\n```";
  expect(page(markdown, 20)).toEqual([
    "Why",
    "───",
    "",
    "One two three four",
    "five [1].",
    "",
    " 9. Alpha beta gamma",
    "    delta",
    "10. Epsilon",
    "    • Zeta eta theta",
    "      iota",
    "",
    "• [ ] Tick",
    "",
    "  const aLongName = anotherLongName;",
  ]);
});

test("a table has columns where they fit, and entries where they do not", () => {
  const table = "| Counter | Limit |\n|---|---|\n| 琥珀 | 110 a \\| b |\n| birch and cedar | 220 |";
  expect(page(table, 40)).toEqual([
    "Counter          Limit",
    "───────────────  ─────────",
    "琥珀             110 a | b",
    "birch and cedar  220",
  ]);
  expect(page(table, 20)).toEqual([
    "• Counter: 琥珀",
    "  Limit: 110 a | b",
    "• Counter: birch and",
    "  cedar",
    "  Limit: 220",
  ]);
});

test("no line of prose is wider than the terminal, even with no space to break at", () => {
  const lines = page(`> ${"数".repeat(45)} ${"x".repeat(45)}`, 20);
  expect(Math.max(...lines.map(widthOf))).toBe(20);
  expect(lines.join("").replace(/[│ ]/g, "")).toBe("数".repeat(45) + "x".repeat(45));
  expect(clip("数数数数", 6)).toBe("数数…");
});

test("markup and script stay text, and a link loses its address", () => {
  expect(page("&lt;script>a &amp;&amp; b\\_c <b>d</b> [e](javascript:f()) ![g](h.png) &#65;", 80)).toEqual([
    "<script>a && b_c <b>d</b> e g A",
  ]);
});
