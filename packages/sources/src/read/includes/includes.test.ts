import { expect, test } from "vitest";
import { Includes } from "./includes.ts";

const FILES = {
  "src/pot.py": "import os\n# ANCHOR: fill\ndef fill():\n    return 2\n# ANCHOR_END: fill\ndef pour():\n    return 3\n",
  "src/snip.py": "before\n# --8<-- [start:boil]\nboil()\n# --8<-- [end:boil]\nafter\n",
  "src/tags.js": "a\n// tag::lid[]\nlid()\n// end::lid[]\nz\n",
  "docs/examples/pod.yaml": "kind: Pod\nspec: {}\n",
  "docs/part.md": "---\ntitle: Part\n---\nShared words. {{#include ../src/pot.py:1}}\n",
  "docs/loop.md": "{{#include loop.md}}",
  "src/.env": "KEY=secret",
  "mkdocs.yml": "site_name: Kettle",
};

async function resolve(path, text) {
  const includes = new Includes(async (file) => (file in FILES ? Buffer.from(FILES[file]) : undefined));
  return { text: Buffer.from(await includes.resolve(`docs/${path}`, Buffer.from(text))).toString(), includes };
}

test.for([
  ["mdBook, by anchor", "a.md", "{{#include ../src/pot.py:fill}}", "def fill():\n    return 2", "pour"],
  ["mdBook, by lines", "a.md", "{{#rustdoc_include ../src/pot.py:6:7}}", "def pour():\n    return 3", "fill"],
  ["mdBook, whole and without its marks", "a.md", "{{#include ../src/pot.py}}", "import os\ndef fill", "ANCHOR"],
  ["MkDocs, by section", "a.md", '--8<-- "src/snip.py:boil"', "boil()", "after"],
  ["MkDocs, indented in a tab", "a.md", '    --8<-- "src/pot.py:3:4"', "    def fill():\n        return 2", "os"],
  ["FastAPI's form", "a.md", "{* ../src/pot.py ln[6:7] hl[6] *}", "def pour():\n    return 3\n```", "fill"],
  ["Sphinx, by object", "a.rst", ".. literalinclude:: ../src/pot.py\n   :pyobject: pour\n", "   def pour():", "fill"],
  ["Sphinx, by marks", "a.rst", ".. literalinclude:: ../src/snip.py\n   :start-after: [end\n", "   after", "boil"],
  ["MyST", "a.md", "```{literalinclude} ../src/pot.py\n:lines: 1\n```", "import os", "fill"],
  ["Hugo", "a.md", '{{% code_sample file="pod.yaml" %}}', "```yaml\nkind: Pod", "code_sample"],
  [
    "MDX",
    "a.mdx",
    'import pod from "!!raw-loader!./examples/pod.yaml";\n\n<CodeBlock language="yaml">{pod}</CodeBlock>',
    "```yaml\nkind: Pod",
    "CodeBlock",
  ],
  ["AsciiDoc, by tag", "a.adoc", "include::../src/tags.js[tag=lid]", "lid()", "z"],
  [
    "prose that includes more, saved on Windows",
    "a.md",
    "\ufeffTop\r\n{{#include part.md}}\r\n",
    "words. import os",
    "title",
  ],
])("an include is resolved: %s", async ([, path, page, has, lacks]) => {
  const { text, includes } = await resolve(path, page);
  expect(text).toContain(has);
  expect(text).not.toContain(lacks);
  expect(includes.unresolved).toEqual([]);
});

test.for([
  ["gone.rs", "it was not found"],
  ["../src/pot.py:lid", "lid"],
  ["../src/.env", "it is hidden"],
  ["loop.md", "it includes itself"],
])("one that cannot be is reported, and stays as written: %s", async ([name, reason]) => {
  const { text, includes } = await resolve("a.md", `{{#include ${name}}}`);
  expect(text).toMatch(/^\{\{#include/);
  expect(includes.unresolved).toEqual([{ source: "docs/a.md", reason: expect.stringContaining(reason) }]);
});
