import type { Page } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { pageMarkdown, readPage } from "../../index.ts";

const URL = "https://docs.test/guide";
const read = (html: string): Promise<Page> =>
  readPage({ source: URL, bytes: Buffer.from(html), contentType: "text/html" });
const markdown = async (html: string): Promise<string> => pageMarkdown(await read(html)).trimEnd();

const LINES = ["import os", "", "if a < b: {", "\tgo()", "}"];
const lines = (write: (line: string, number: number) => string, between = ""): string =>
  LINES.map((line, index) => write(line.replace("<", "&lt;"), index + 1)).join(between);
const PLAIN = lines((line) => line, "\n");

test.for([
  ["a span a token", `<pre>${PLAIN.replace("import os", "<span>import</span><span> </span><span>os</span>")}</pre>`],
  ["a div a line", `<pre>${lines((line) => `<div>${line}</div>`)}</pre>`],
  ["a span a line", `<pre><code>${lines((line) => `<span class="line">${line}</span>`)}</code></pre>`],
  ["a span a line, with line feeds", `<pre>${lines((line) => `<span class="line">${line}</span>`, "\n")}</pre>`],
  [
    "a span a line, with breaks",
    `<pre>${lines((line) => `<span class="token-line">${line || "\n"}${line && "<br>"}</span>`)}</pre>`,
  ],
  [
    "blank lines with both a line feed and a break",
    `<pre>${lines((line) => `<span class="token-line"><span style="display:inline-block">${line || "\n"}</span><br></span>`)}</pre>`,
  ],
  [
    "nested divs a line",
    `<pre>${lines((line) => `<div class="ec-line"><div class="code">${line || "\n"}</div></div>`)}</pre>`,
  ],
  [
    "numbers in each line",
    `<pre>${lines((line, number) => `<span class="linenos">${number} </span>${line}`, "\n")}</pre>`,
  ],
  [
    "a gutter in a table",
    `<table><tr><td class="linenos"><pre>1\n2</pre></td><td><pre>${PLAIN}</pre></td></tr></table>`,
  ],
  [
    "a gutter beside it",
    `<div class="line-numbers-mode"><button>Copy</button><span class="lang">py</span><pre>${PLAIN}</pre><div class="line-numbers-wrapper"><span>1</span></div></div>`,
  ],
  [
    "hover text",
    `<pre>${PLAIN.replace("os", '<span><span class="twoslash-popup-container"><code>module os</code></span>os</span>')}</pre>`,
  ],
  ["no-break spaces and breaks", `<pre>\n${lines((line) => line.replaceAll(" ", "&nbsp;"), "<br>")}</pre>`],
  ["a list item around it", `<ol><li><blockquote><pre>${PLAIN}</pre></blockquote></li></ol>`],
] as const)(
  "`<span>import</span><span> </span><span>os</span>`; one element a line; line-number gutters; hover text inside code: with %s, code comes out exactly as shown",
  async ([, html]) => {
    expect(await markdown(html)).toBe(["```", ...LINES, "```"].join("\n"));
  },
);

test("a fence is longer than any inside it, and names the language", async () => {
  expect(await markdown('<pre><code class="language-md">```\nx\n```</code></pre>')).toBe("````md\n```\nx\n```\n````");
});

test("Short code lines, such as `}`; comment nodes inside a sentence; code tabs; a deprecation `<aside>`: all kept", async () => {
  const text = await markdown(`<main><h1>Kettle</h1>
    <p>Holds <!-- -->5<!-- --> litres, see <a href="/each">for_each</a> and <code>a*b</code>, up to 10<sup>3</sup>.</p>
    <div role="tablist"><button role="tab">npm</button><button role="tab">yarn</button></div>
    <div role="tabpanel"><pre>npm i kettle\n} \n\n</pre></div>
    <div role="tabpanel" hidden aria-hidden="true" style="display: none"><pre>yarn add kettle</pre></div>
    <aside><p class="admonition-title">Deprecated</p><p>Use <a href="/urn">urn</a> from version 3.</p></aside>
    <p>These are safe:</p> <ul><li><a href="#fill">fill</a></li><li><a href="#pour">pour</a></li></ul>
    <table><tr><th>Size</th><th>Type</th></tr><tr><td><p>1,200</p></td><td>a | b</td></tr></table></main>`);
  expect(text.split("\n\n")).toEqual([
    "# Kettle",
    "Holds 5 litres, see for_each and `a*b`, up to 10^3.",
    "npm yarn",
    "**npm:**",
    "```\nnpm i kettle\n} \n```",
    "**yarn:**",
    "```\nyarn add kettle\n```",
    "**Deprecated:**",
    "Use urn from version 3.",
    "These are safe:",
    "- fill",
    "- pour",
    "| Size | Type |\n| --- | --- |\n| 1,200 | a \\| b |",
  ]);
});

const MENU = '<ul><li><a href="a.html">Filling</a></li><li><a href="b.html">Pouring</a></li></ul>';
const TEXT = "<p>Water boils at a well-known heat.</p>";

test.for([
  [
    "Sphinx",
    `<div role="navigation">Index</div><div role="main"><section id="boil"><span id="old"></span><h1>Boil<a class="headerlink" href="#boil">¶</a></h1>${TEXT}<div class="toctree-wrapper">${MENU}</div></section></div><div class="footer">Copyright</div>`,
  ],
  [
    "MkDocs",
    `<header>Site</header><main><div class="md-sidebar"><nav>${MENU}</nav></div><article><h1 id="boil">Boil<a class="headerlink" href="#boil">&para;</a></h1>${TEXT}</article></main>`,
  ],
  [
    "Docusaurus",
    `<main><article><nav>Home</nav><div class="tocCollapsible"><button>On this page</button></div><header><h1 id="boil">Boil<a class="hash-link" href="#boil">&#8203;</a></h1></header>${TEXT}<footer>Edit this page</footer></article><div>Was this useful?</div></main>`,
  ],
  [
    "VitePress",
    `<aside>${MENU}</aside><main><h1 id="boil">Boil <a class="header-anchor" href="#boil">&#8203;</a></h1>${TEXT}</main><footer>Next page</footer>`,
  ],
  [
    "DocBook",
    `<div class="navheader"><table><tr><td>Prev</td></tr></table></div><div><h1><a name="boil"></a>Boil</h1><div class="toc"><p>Table of Contents</p>${MENU}</div>${TEXT}</div>`,
  ],
  [
    "a plain page",
    `<header><h1>Site</h1>${MENU}</header><div id="sidebar">About us</div>${MENU}<a name="boil"></a><h1>Boil</h1>${TEXT}<footer>Copyright</footer>`,
  ],
] as const)("%s gives its content, no navigation and a link to the passage", async ([, body]) => {
  const page = await read(
    `<!doctype html><html><head><title>Tab</title><script>x</script></head><body>${body}</body></html>`,
  );
  expect(page).toMatchObject({
    title: "Boil",
    passages: [
      {
        text: "# Boil\n\nWater boils at a well-known heat.",
        link: `${URL}#boil:~:text=Water%20boils%20at%20a%20well%2Dknown%20heat.`,
      },
    ],
  });
});

test("an entry of an API reference is a passage with its own anchor", async () => {
  const { passages } = await read(
    '<h1 id="api">API</h1><dl><dt id="k.boil">boil(<em>heat</em>)</dt><dd>Boils.</dd></dl><p>More.</p>',
  );
  expect(passages.map(({ link, headings }) => [link, headings])).toEqual([
    [`${URL}#k.boil`, ["API", "boil(heat)"]],
    [`${URL}#api`, ["API"]],
  ]);
});

test.for([
  ["text/html; charset=koi8-r", "<p>\xde\xc1\xca</p>", "чай"],
  ["text/html", '<meta charset="koi8-r"><p>\xde\xc1\xca</p>', "чай"],
  ["text/html", '<meta charset="utf-8"><p>caf\xe9</p>', "café"],
] as const)("the charset of %s %s is honoured", async ([contentType, html, text]) => {
  expect((await readPage({ source: URL, bytes: Buffer.from(html, "latin1"), contentType })).passages[0]?.text).toBe(
    text,
  );
});

test.for([
  [
    "it is empty without JavaScript",
    '<div id="root">Loading…</div><noscript>Turn it on</noscript><script src="a.js"></script>',
  ],
  ["limit of 256 levels", "<div>".repeat(500_000)],
  ["limit of 300,000 elements", "<br>".repeat(300_001)],
] as const)("a refusal says: %s", async ([reason, html]) => {
  await expect(read(html)).rejects.toThrow(reason);
});
