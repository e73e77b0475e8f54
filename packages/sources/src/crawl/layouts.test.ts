import { expect, onTestFinished, test } from "vitest";
import { startDocsServer } from "../../../testkit/src/docs-server.ts";
import { crawlDocs, createFetcher, pageMarkdown, pagesNamedBy, readPageAt } from "../index.ts";

const many = (count, path) => Array.from({ length: count }, (_, n) => path.replace("*", n));
const page = (...links) =>
  `<main><h1>Kettle</h1><p>It boils.</p>${links.map((link) => `<a href="${link.split(" ")[0]}">${link.split(" ").slice(1).join(" ")}</a>`).join("")}</main>`;
const pagesAt = (paths, body = page()) => Object.fromEntries(paths.map((path) => [path, body]));
const SHELL = '<div id="app"></div><script src="/app.js"></script>';

/** A start with a host stands for that host, whose name becomes the first folder on the loopback server. */
async function crawl(routes, start, options = {}) {
  const server = await startDocsServer({});
  onTestFinished(server.close);
  Object.assign(server.routes, typeof routes === "function" ? routes(server.url) : routes);
  const real = createFetcher({ allowedHosts: [server.host] });
  const fetcher = { ...real, fetch: (url) => real.fetch(url.replace("https://", `${server.url}/`)) };
  const found = await crawlDocs(new URL(start, server.url).href, { fetcher, query: "", maxPages: 200, ...options });
  return { ...found, fetcher, read: found.pages.map(({ source }) => source.replace(server.url, "")) };
}

test.for([
  ["Kubernetes", "/docs/home/", "/docs/home/versions/", ["/docs/concepts/", "/docs/tasks/", "/docs/reference/"]],
  ["Terraform", "/terraform/docs", "/terraform/docs/glossary", ["/terraform/language/", "/terraform/cli/"]],
])("a landing page beside its manual, as %s has, leads to the manual", async ([, start, own, parts]) => {
  const manual = parts.flatMap((part) => many(10, `${part}p*`));
  const routes = {
    ...pagesAt([own, "/blog/", "/vault/docs", ...manual]),
    ...Object.fromEntries(parts.map((part) => [part, page(...many(10, `${part}p*`))])),
    [start]: page(own, ...parts, "/blog/", "/vault/docs"),
  };
  expect((await crawl(routes, start)).read).toEqual([start, own, ...parts, ...manual].sort());
});

test("a small /docs/ does not stand for the site's blog and prices", async () => {
  const routes = pagesAt(
    ["/docs/", "/docs/a", "/blog", "/prices", "/jobs"],
    page("/docs/a", "/blog", "/prices", "/jobs"),
  );
  expect((await crawl(routes, "/docs/")).read).toEqual(["/docs/", "/docs/a"]);
});

const TUTORIAL = many(6, "/docs/current/tutorial-*.html");
const CATALOGUE = many(30, "/docs/current/catalog-*.html");
const LANGUAGE = many(10, "/docs/current/queries-*.html");
const NOTES = many(30, "/docs/release/17.*/");
const postgres = (url) => ({
  ...pagesAt([...TUTORIAL, ...CATALOGUE, ...LANGUAGE, ...NOTES, "/docs/faq/", "/docs/17/index.html"]),
  ...pagesAt(["/docs/current/release.html", "/docs/current/plans.html"]),
  "/sitemap.xml": [...NOTES, ...CATALOGUE, ...LANGUAGE, ...TUTORIAL].map((path) => `<loc>${url}${path}</loc>`).join(""),
  "/docs/": page("/docs/release/", "/docs/faq/", "/docs/current/", "/docs/17/index.html"),
  "/docs/release/": page(...NOTES),
  "/docs/current/": page(...TUTORIAL, ...LANGUAGE, ...CATALOGUE, "tips.html Using EXPLAIN", "release.html"),
  "/docs/current/tips.html": page("plans.html"),
});

test("one namesake does not make the pages beside the versions a copy of them, as at postgresql.org", async () => {
  const { read } = await crawl(postgres, "/docs/");
  expect(read).toEqual(expect.arrayContaining([...TUTORIAL, ...CATALOGUE, ...LANGUAGE]));
  expect(read).not.toContain("/docs/17/index.html");
});

test("at the cap, the request and the site's contents choose, and not the sitemap's order", async () => {
  const { read, leftOut } = await crawl(postgres, "/docs/", { query: "I want to learn EXPLAIN", maxPages: 21 });
  expect(read).toEqual(
    expect.arrayContaining([...TUTORIAL, ...LANGUAGE, "/docs/current/tips.html", "/docs/current/plans.html"]),
  );
  expect(read.filter((path) => /catalog|release/.test(path))).toEqual([]);
  expect(leftOut[0].source).toMatch(/catalog-0/);
});

test("a query names a page that was left out by most of its title, or by its address", () => {
  const titles = ["8.14. JSON Types", "8.15. Arrays", "8.16. Composite Types", "Next"];
  const named = pagesNamedBy(titles.map((title, n) => ({ source: `https://a.test/${n}`, title })));
  expect(named("containment of JSON types")).toEqual(["https://a.test/0"]);
  expect([named("types"), named("https://a.test/3#top")]).toEqual([[], ["https://a.test/3"]]);
});

test("docsify's Markdown is read, by its sidebar and by routes that count from the root", async () => {
  const { read } = await crawl(
    {
      "/": `<div id="app"></div><script>window.$docsify = { basePath: '/md/', loadSidebar: true }</script>
        <script src="/lib/docsify@4"></script>`,
      "/md/README.md": "Home.",
      "/md/_sidebar.md": "- [Home](/)\n- [A](guide/a)\n- [More](/more/)\n- [中文](/zh-cn/)\n- [Away](https://a.test/)",
      "/md/guide/a.md": "See [B](guide/b.md?id=top) and [C](#/c).",
      ...pagesAt(["/md/guide/b.md", "/md/c.md", "/md/more/README.md", "/md/zh-cn/README.md"], "Text."),
    },
    "/#/guide/a",
  );
  expect(read).toEqual(["/md/README.md", "/md/c.md", "/md/guide/a.md", "/md/guide/b.md", "/md/more/README.md"]);
});

test("a provider's docs in the Terraform registry are read through its API, and cited by their pages", async () => {
  const doc = (id, category, slug, language = "hcl") => ({ id, category, slug, language });
  const docs = [doc("1", "overview", "index"), doc("2", "resources", "pot"), doc("3", "resources", "pot", "python")];
  const root = "https://registry.terraform.io/providers/acme/kettle/latest/docs";
  const content = JSON.stringify({ data: { attributes: { content: "# Pot\n\nIt boils." } } });
  const { read, fetcher } = await crawl(
    {
      "/registry.terraform.io/v1/providers/acme/kettle": JSON.stringify({ docs }),
      ...pagesAt(many(4, "/registry.terraform.io/v2/provider-docs/*"), content),
    },
    `${root}/resources/pot`,
  );
  expect(read).toEqual([root, `${root}/resources/pot`]);
  expect(await readPageAt(read[1], fetcher)).toMatchObject({ title: "Pot" });
  expect(await readPageAt(`${root}/resources/gone`, fetcher)).toMatchObject({ reason: expect.stringContaining("404") });
});

test("a GitHub address gives the repository's docs in one language, with what they include", async () => {
  const files = {
    "README.md": "Kettle boils.",
    "CONTRIBUTING.md": "Send patches.",
    "docs/en/a b.md": "Fill it:\n\n```rust\n{{#include ../../src/fill.rs}}\n{{#include ../../.env}}\n```",
    "docs/fr/a b.md": "Remplissez.",
    "src/fill.rs": "pot.fill(2);",
    ".env": "KEY=1",
  };
  const tree = Object.keys(files).map((path) => ({ path, type: "blob" }));
  const routes = Object.fromEntries([
    ["/api.github.com/repos/acme/kettle/git/trees/HEAD", JSON.stringify({ tree, truncated: false })],
    ...Object.entries(files).map(([path, text]) => [`/raw.githubusercontent.com/acme/kettle/HEAD/${path}`, text]),
  ]);
  const { read, pages, skipped } = await crawl(routes, "https://github.com/acme/kettle.git");
  const blob = "https://github.com/acme/kettle/blob/HEAD";

  expect(read).toEqual([`${blob}/README.md`, `${blob}/docs/en/a%20b.md`]);
  expect(pageMarkdown(pages[1])).toContain("pot.fill(2);\n{{#include ../../.env}}");
  expect(skipped.map(({ reason }) => reason).join()).toMatch(/hidden.*translation/);
  expect((await crawl(routes, "https://github.com/acme/kettle/tree/HEAD/docs/fr")).read).toHaveLength(1);
  expect((await crawl({}, "https://github.com/acme/gone")).skipped).toMatchObject([{ reason: /404/ }]);
});

test("llms.txt is followed into the lists and the files that it links to", async () => {
  const pages = many(6, "/raw/p*.md");
  const nested = {
    ...pagesAt(pages, "Text."),
    "/docs/": SHELL,
    "/docs/llms.txt": "- [Guide](/docs/guide/llms.txt)\n- [All](/docs/llms-full.txt)",
    "/docs/guide/llms.txt": pages.map((path) => `- [A page](${path})`).join("\n"),
    "/docs/llms-full.txt": "# All\n\nText.",
  };
  expect((await crawl(nested, "/docs/")).read).toEqual(pages);
  expect((await crawl(nested, "/docs/llms.txt")).read).toEqual(pages);
  expect((await crawl({ ...nested, "/docs/guide/llms.txt": "" }, "/docs/")).read).toEqual(["/docs/llms-full.txt"]);
});

test("rustdoc's source listings are skipped", async () => {
  const paths = ["/doc/", "/doc/kettle/struct.Pot.html", "/doc/src/kettle/lib.rs.html"];
  expect((await crawl(pagesAt(paths, page(...paths)), "/doc/")).read).toEqual(paths.slice(0, 2));
});
