import { deflateSync } from "node:zlib";
import { pdfOf, saying } from "@coursewright/testkit";
import { expect, test } from "vitest";
import { pageMarkdown, readPage } from "../index.ts";

test("MDX loses its imports and tags, and keeps what they wrap", async () => {
  const mdx = `import Tabs from "@theme/Tabs";

# Install {a stray brace

{/* a note
to the editor */}
<Tabs
  groupId="language">
  <TabItem value="py" label="Python">
    \`\`\`py
    import os

    if os.name:
        <Kettle>
    \`\`\`
  </TabItem>
</Tabs>

<Warning>
Hot water.
</Warning>
`;
  const text = pageMarkdown(await readPage({ source: "a.mdx", bytes: Buffer.from(mdx) }));
  expect(text.replace(/\n{3,}/g, "\n\n")).toBe(
    "# Install {a stray brace\n\n**Python:**\n\n```py\nimport os\n\nif os.name:\n    <Kettle>\n```\n\n**Warning:**\n\nHot water.\n",
  );
});

test("reStructuredText is cut at its headings, with literal blocks whole", async () => {
  const literal = `Like so::\n\n${"    kettle.boil()\n\n".repeat(150).trimEnd()}`;
  const rst = `.. _top:\n\n======\nKettle\n======\n\n.. toctree::\n\n   boiling\n\nIt boils.\n\nThe \`\`boil\`\` call\n-----------------\n\n${literal}\n\nPouring\n-------\n.. note:: It is hot.\n`;
  const { title, passages } = await readPage({ source: "a.rst", bytes: Buffer.from(rst) });
  expect(title).toBe("Kettle");
  expect(passages.map(({ link, headings, text }) => [link, headings, text])).toEqual([
    ["a.rst#kettle", ["Kettle"], "It boils."],
    ["a.rst#the-boil-call", ["Kettle", "The boil call"], `The \`\`boil\`\` call\n-----------------\n\n${literal}`],
    ["a.rst#pouring", ["Kettle", "Pouring"], "Pouring\n-------\n.. note:: It is hot."],
  ]);
});

test("plain text is read as it stands", async () => {
  const page = await readPage({ source: "Team notes.txt", bytes: Buffer.from("# not a heading\n\nPin modules.") });
  expect(page).toMatchObject({
    title: "Team notes",
    passages: [{ headings: [], text: "# not a heading\n\nPin modules." }],
  });
});

test("a PDF's passages link to their pages", async () => {
  const bytes = pdfOf([saying("Fill the kettle with cold water."), saying("Switch it on.")]);
  const { passages } = await readPage({ source: "https://docs.test/manual", bytes, contentType: "application/pdf" });
  expect(passages.map(({ link, text }) => [link, text])).toEqual([
    ["https://docs.test/manual#page=1", "Fill the kettle with cold water."],
    ["https://docs.test/manual#page=2", "Switch it on."],
  ]);
});

test.for([
  ["it is not a valid PDF", Buffer.from("<html>Sign in</html>")],
  ["it has no text layer", pdfOf([deflateSync("")])],
] as const)("a PDF is refused when %s", async ([reason, bytes]) => {
  await expect(readPage({ source: "a.pdf", bytes })).rejects.toThrow(reason);
});
