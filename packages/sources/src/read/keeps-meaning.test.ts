import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { pdfOf } from "../../../testkit/src/pdf-of.ts";
import { pageMarkdown, readPage } from "../index.ts";

const textOf = async (source, content) => pageMarkdown(await readPage({ source, bytes: Buffer.from(content) }));
const cell = (cell_type, ...source) => ({ cell_type, source, metadata: {}, outputs: [] });

test.for([
  [
    "merged cells",
    "a.html",
    '<table><tr><th>Pot</th><th>Size</th><th>Litres</th></tr><tr><td rowspan="2">Steel</td><td>S</td><td>1</td></tr><tr><td>L</td><td>3</td></tr></table>',
    /Steel \| L \| 3/,
  ],
  [
    "an icon's label",
    "a.html",
    '<table><tr><td>Lid</td><td><svg aria-label="Yes"></svg></td></tr></table>',
    /Lid \| Yes/,
  ],
  [
    "a formula",
    "a.html",
    "<p>It takes <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math> hours.</p>",
    /\\frac\{a\}\{b\}/,
  ],
  ["a power", "a.html", "<p>It holds 2<sup>10</sup> cups.</p>", /2\^.?10/],
  [
    "the names of tabs",
    "a.mdx",
    '<Tabs>\n<TabItem label="Gas">\nLight it.\n</TabItem>\n<TabItem label="Electric">\nPlug it in.\n</TabItem>\n</Tabs>',
    /Gas.*Light it.*Electric.*Plug it/s,
  ],
  [
    "a parameter",
    "a.mdx",
    '<ParamField path="heat" type="number" default="96">\nIn degrees.\n</ParamField>',
    /heat.*number.*96/s,
  ],
  [
    "a notebook's code",
    "a.ipynb",
    JSON.stringify({
      nbformat: 4,
      metadata: {},
      cells: [cell("markdown", "# Tea\n", "Brew."), cell("code", "# hot\n", "brew()")],
    }),
    /# Tea.*```\w*\n# hot\nbrew\(\)/s,
  ],
  [
    "an API's routes and the schemas that they refer to",
    "api.yaml",
    `openapi: 3.0.0\ninfo: {title: Kettle, version: "1"}\ncomponents: {schemas: {Heat: {type: integer, maximum: 100}}}
paths: {/boil: {post: {summary: Boils it., parameters: [{name: heat, in: query, schema: {$ref: "#/components/schemas/Heat"}}]}}}`,
    /POST \/boil.*Boils it.*heat.*100/s,
  ],
  [
    "AsciiDoc's code",
    "a.adoc",
    "= Tea\n\nBrew it.\n\n[source,js]\n----\nif (hot)\n  brew();\n----",
    /if \(hot\)\n {2}brew\(\);\n```/,
  ],
  [
    "a PDF's indentation",
    "a.pdf",
    pdfOf([deflateSync("BT /C 12 Tf 50 700 Td (while cold:) Tj 30 -14 Td (wait) Tj -30 -14 Td (pour) Tj ET")]),
    /while cold:\n +wait\npour/,
  ],
])("a page keeps %s", async ([, source, content, kept]) => {
  expect(await textOf(source, content)).toMatch(kept);
});

test("each piece of a long code block is fenced", async () => {
  const code = Array.from({ length: 600 }, (_, n) => `const cup${n} = ${n};`).join("\n");
  const { passages } = await readPage({ source: "a.md", bytes: Buffer.from(`\`\`\`js\n${code}\n\`\`\``) });
  expect(passages.length).toBeGreaterThan(1);
  for (const { text } of passages) expect(text).toMatch(/^```js\n.*\n```$/s);
});
