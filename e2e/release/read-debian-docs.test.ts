import { readFileSync } from "node:fs";
import { confirmDocs, createFetcher, proveVersion, readPage } from "@coursewright/sources";
import { expect, onTestFinished, test } from "vitest";
import { debianDocs } from "../../bench/debian-docs.ts";
import { measureSite } from "../../bench/measure-site.ts";
import { startDocsServer } from "../../packages/testkit/src/docs-server.ts";

const SITES = [
  {
    generator: "Sphinx",
    debianPackage: "python3-doc",
    path: "usr/share/doc/python3.*/html",
    navigation:
      /^(#+ )?(Previous topic|Next topic|This Page|Navigation|Table of Contents)$|Show Source|¶|Please donate/m,
  },
  {
    generator: "Sphinx, Django's theme",
    debianPackage: "python-django-doc",
    path: "usr/share/doc/python-django-doc/html",
    navigation:
      /^(#+ )?(Previous topic|Next topic|This Page|Quick search|Last update:)$|Show Source|¶|« previous|next »/m,
  },
  {
    generator: "Sphinx, attrs' theme",
    debianPackage: "python-attr-doc",
    path: "usr/share/doc/python-attr-doc/html",
    navigation:
      /^(- )?(Next|Previous|On this page|Back to top)$|View page source|Toggle|Built with|Made with|[¶\uf0c1]/m,
  },
  {
    generator: "MkDocs",
    debianPackage: "mkdocs-doc",
    path: "usr/share/doc/mkdocs/html",
    navigation: /^(- )?(Next|Previous|Edit on GitHub)$|Documentation built with|Keyboard Shortcuts|^#.*\uf0c1/m,
  },
  {
    generator: "MkDocs, Python-Markdown's theme",
    debianPackage: "python-markdown-doc",
    path: "usr/share/doc/python-markdown-doc/docs",
    navigation: /^(#+ |- )?(Previous topic|Next topic|This Page|Navigation|next \||previous \|)$|Created using|^#.*¶/m,
  },
  {
    generator: "DocBook, PostgreSQL",
    debianPackage: "postgresql-doc",
    path: "usr/share/doc/postgresql-doc-*/html",
    navigation: /\| (Prev|Next|Home) \||^\**Table of Contents\**$/m,
  },
  {
    generator: "DocBook, Debian Reference",
    debianPackage: "debian-reference-en",
    path: "usr/share/debian-reference",
    start: "/index.en.html",
    navigation: /\| (Prev|Next|Home) \||^\**Table of Contents\**$/m,
  },
];

test.for(SITES)("a real site keeps its code and loses its navigation: $generator", async (site) => {
  const folder = debianDocs(site.debianPackage, site.path);
  const { pages, codeLines, lostLines, navigation } = await measureSite({ start: "/", ...site, folder });
  console.log(`${site.generator}: ${pages} pages, ${codeLines - lostLines.length} of ${codeLines} code lines exact`);
  expect(codeLines).toBeGreaterThan(300);
  expect(1 - lostLines.length / codeLines, lostLines.slice(0, 20).join("\n")).toBeGreaterThanOrEqual(0.995);
  expect(navigation).toEqual([]);
});

test("real docs are confirmed for their own subject only, and a copy of them proves no current version", async () => {
  const server = await startDocsServer({ folder: debianDocs("python3-doc", "usr/share/doc/python3.*/html") });
  onTestFinished(server.close);
  const fetcher = createFetcher({ allowedHosts: [server.host] });
  const docs = [`${server.url}/`];
  expect((await confirmDocs(docs, { fetcher, subject: "Python" })).confirmed).toEqual(docs);
  expect((await confirmDocs(docs, { fetcher, subject: "Django" })).confirmed).toEqual([]);
  expect(await proveVersion({ fetcher, subject: "Python", docs })).toBeNull();
});

test("a real PDF manual is read page by page", async () => {
  const bytes = readFileSync(debianDocs("debian-reference-en", "usr/share/debian-reference/debian-reference.en.pdf"));
  const { passages } = await readPage({ source: "manual.pdf", bytes });
  expect(new Set(passages.map(({ link }) => link)).size).toBeGreaterThan(200);
  expect(passages.some(({ text }) => text.includes("apt-get install"))).toBe(true);
});
